/** Reading a cluster as its operator would. */
import { expect, must, type Cluster } from '../../harness/index.ts';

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
}

export const ADMIN = { PARLOR_ADMIN_LISTEN: '127.0.0.1:0' };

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

/** The value of one series in Prometheus's text. */
export function series(text: string, name: string): number {
  const line = text.split('\n').find((line) => line.startsWith(`${name} `));
  return Number(must(line, `the series ${name}`).slice(name.length));
}
