/** A small scripted game whose editions can be told apart, and the means to deploy it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { must, type Client, type Cluster } from '../../harness/index.ts';
import { ctl, ctlJson } from '../ops/report.ts';

export interface Tally {
  total: number;
  step: number;
}

export interface Listed {
  name: string;
  edition: string;
  earlier: string[];
}

export const FAULT_LINE = 8;

/** Each `add` adds `step`. `more` is further members of the game's table. */
export function rules(step: number, more = ''): string {
  return `local step = require("lib.step")
return {
  title = "Tally ${step}",
  players = { min = 2, max = 4 },
  start = function() return { total = 0 } end,
  commands = {
    add = function(state) state.total = state.total + step end,
    crash = function(state) state.total = state.missing.field end,
    say = function(_, _, _, message) print("heard", message.text) end,
    wait = function(_, room, _, message) room.timer("bell", message.ms) end,
    win = function(_, room, player) room.finish({ winner = player }) end,
  },
  timers = { bell = function() end },
  view = function(state) return { total = state.total, step = step } end,
  ${more}
}
`;
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function writeTally(cluster: Cluster, step: number, more = '', name = 'tally'): string {
  return writeFiles(join(cluster.folder, name), {
    'game.lua': rules(step, more),
    'lib/step.lua': `return ${step}`,
    'web/index.html': `<h1>Step ${step}</h1>`,
  });
}

/** Gives the edition. */
export async function deployFolder(cluster: Cluster, folder: string): Promise<string> {
  return must(/edition (\w+)/.exec(await ctl(cluster, 'game', 'deploy', folder))?.[1]);
}

export function deploy(cluster: Cluster, step: number, name = 'tally'): Promise<string> {
  return deployFolder(cluster, writeTally(cluster, step, '', name));
}

export async function listed(cluster: Cluster): Promise<Listed[]> {
  return (await ctlJson<{ games: Listed[] }>(cluster, 'game', 'list')).games;
}

export function bundleKey(edition: string): string {
  return `parlor:shelf:{games}:bundle:${edition}`;
}

export class Table {
  private constructor(
    readonly owner: Client<Tally>,
    readonly guest: Client<Tally>,
  ) {}

  static async open(cluster: Cluster, name = 'tally', via?: { address: string }): Promise<Table> {
    const table = new Table(await cluster.connect(via), await cluster.connect(via));
    await table.owner.create(name, 'An');
    await table.guest.join(table.owner.code, 'Chi');
    await table.start();
    return table;
  }

  async start(): Promise<void> {
    await this.guest.command({ t: 'ready', ready: true });
    await this.owner.command({ t: 'start' });
  }

  /** Gives the new total. */
  async add(): Promise<number> {
    await this.owner.command({ t: 'add' });
    return this.owner.state.total;
  }
}
