/** Reading a cluster as its operator would. */
import { join } from 'node:path';

import { Process, ROOT, eventually, expect, must, type Cluster } from '../../harness/index.ts';

export type Sample = Partial<Record<string, number>>;

export interface Member {
  id: string;
  state: string;
  host: string;
  metrics: Sample;
}

export interface Report {
  format: number;
  now: Sample;
  totals: Sample;
  nodes: Member[];
  gateways: Member[];
  redis: { policy: string | null; may_evict: boolean; full: boolean };
  rooms_aside: number | null;
}

export const ADMIN = { PARLOR_ADMIN_LISTEN: '127.0.0.1:0' };
export const HISTORY = 'parlor:cluster:{stats}:history';

/** Waits until every process has reported again. */
export async function reported(cluster: Cluster): Promise<void> {
  const last = async () => (await cluster.redis.client.xrevrange(HISTORY, '+', '-', 'COUNT', 1))[0];
  const from = parseInt((await eventually('some history', last))[0]);
  await eventually('more history', async () => parseInt(must(await last())[0]) > from + 2000);
}

/** What parlorctl prints, given that it succeeds. */
export async function ctl(cluster: Cluster, ...args: string[]): Promise<string> {
  const { exit, stdout, stderr } = await cluster.run('parlorctl', args);
  expect(exit?.code, stderr).toBe(0);
  return stdout;
}

export async function ctlJson<T>(cluster: Cluster, ...args: string[]): Promise<T> {
  return JSON.parse(await ctl(cluster, ...args, '--json')) as T;
}

export function admin(cluster: Cluster, path: string): Promise<Response> {
  return fetch(`http://${cluster.gateway().addressOf('admin')}${path}`);
}

export async function report(cluster: Cluster): Promise<Report> {
  return (await (await admin(cluster, '/status.json')).json()) as Report;
}

export async function scrape(cluster: Cluster): Promise<string> {
  return (await admin(cluster, '/metrics')).text();
}

/** The alerts of packaging/alerts.yml that fire after eight minutes of `before`, and two of `text`. */
export async function alertsFor(cluster: Cluster, text: string, before = text): Promise<string[]> {
  const valuesIn = (scraped: string) =>
    new Map([...scraped.matchAll(/^(parlor_.*) (\S+)$/gm)].map(([, name, value]) => [name, value]));
  const earlier = valuesIn(before);
  const input_series = [...valuesIn(text)].map(([series, value]) => ({
    series,
    values: `${`${earlier.get(series) ?? '_'} `.repeat(8)}${must(value)}+0x2`,
  }));
  // Nothing is expected, so promtool prints what it finds.
  const query = { expr: 'ALERTS{alertstate="firing"}', eval_time: '10m', exp_samples: [] };
  const unitTest = {
    rule_files: [join(ROOT, 'packaging/alerts.yml')],
    tests: [{ interval: '1m', input_series, promql_expr_test: [query] }],
  };
  const file = cluster.file('alerts-test.yml', JSON.stringify(unitTest));
  const tool = new Process('promtool', ['test', 'rules', file], {});
  await tool.exited();
  expect(tool.tail()).toMatch(/SUCCESS|got:/);
  return tool.lines.join().match(/(?<=alertname=")\w+/g) ?? [];
}

/** The value of one series in Prometheus's text. */
export function series(text: string, name: string): number {
  const line = text.split('\n').find((line) => line.startsWith(`${name} `));
  return Number(must(line, `the series ${name}`).slice(name.length));
}
