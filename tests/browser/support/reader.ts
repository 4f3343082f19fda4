/** Does what a page of the docs tells its reader to do, in the test's own folder. */
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { type Cluster, Process, ROOT, expect, must, programPath } from '../../harness/index.ts';

const BLOCK = /([^\n]*)\n\n```(\w+)\n([^]*?)```/g;
const EDIT = /^(Create|Replace|Add to|Change) `([^`]+)`/;

/** Each hunk's unchanged and removed lines must be in the text exactly once. */
function patched(text: string, diff: string): string {
  for (const hunk of diff.split('@@\n')) {
    const without = (sign: string) =>
      hunk.replace(new RegExp(`^\\${sign}.*\n`, 'gm'), '').replace(/^./gm, '');
    const parts = text.split(without('+'));
    expect(parts, hunk).toHaveLength(2);
    text = parts.join(without('-'));
  }
  return text;
}

export class Reader {
  /** `parlorctl game dev`, once the page has said to run it. */
  dev: Process | undefined;

  constructor(private readonly cluster: Cluster) {}

  /** Follows a page up to the heading `until`, if given. A block that it cannot follow fails. */
  async follow(page: string, until = '\0'): Promise<void> {
    const [text = ''] = readFileSync(join(ROOT, page), 'utf8').split(until);
    const blocks = [...text.replaceAll('```\n\n```', '```\n\n\n\n```').matchAll(BLOCK)];
    expect(blocks.length * 2).toBe(text.match(/^```/gm)?.length);
    for (const [, lead = '', language, body = ''] of blocks) {
      if (language !== 'console') this.edit(lead, body);
      else for (const step of body.split(/^\$ /m).slice(1)) await this.type(step);
    }
  }

  private edit(lead: string, body: string): void {
    const [, verb, file] = must(EDIT.exec(lead), `"${lead}" to name a file`);
    const path = join(this.cluster.folder, must(file));
    mkdirSync(dirname(path), { recursive: true });
    if (verb === 'Add to') appendFileSync(path, `\n${body}`);
    else writeFileSync(path, verb === 'Change' ? patched(readFileSync(path, 'utf8'), body) : body);
  }

  /** A command, then lines that must be among those that it prints. */
  private async type(step: string): Promise<void> {
    const [typed = '', ...printed] = step.trimEnd().split('\n');
    const command = typed.replace(/ +#.*/, '').replace('./dev ctl', 'parlorctl');
    if (command === './dev up') return; // the test's cluster stands in; ops/dev.test.ts runs it
    const [name = '', ...args] = command.split(' ');
    const program = new Process(
      name === 'parlorctl' ? programPath(name) : name,
      args,
      { ...this.cluster.env, PARLOR_LISTEN: '127.0.0.1:0' },
      undefined,
      ['env', '--chdir', this.cluster.folder],
    );
    this.cluster.processes.push(program);
    if (args[1] === 'dev') {
      this.dev = program;
      await program.printed(/http:\/\//);
      return;
    }
    const { code } = await program.exited();
    expect(program.lines, command).toEqual(expect.arrayContaining(printed));
    expect(code, program.tail()).toBe(printed.some((line) => line.startsWith('FAILED')) ? 1 : 0);
  }
}
