import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { LOOPBACK, ROOT, must, reservePort } from '../harness/index.ts';

const run = promisify(execFile);

/** The checkout's compose.yaml, under a name and on ports that nothing else uses. */
export class Stack {
  private constructor(
    readonly web: { address: string },
    readonly telnetPort: number,
    readonly adminUrl: string,
    readonly env: Record<string, string>,
  ) {}

  static async prepare(): Promise<Stack> {
    const [web, telnet, admin] = [await reservePort(), await reservePort(), await reservePort()];
    return new Stack({ address: `${LOOPBACK}:${web}` }, telnet, `http://${LOOPBACK}:${admin}`, {
      COMPOSE_FILE: join(ROOT, 'compose.yaml'),
      COMPOSE_PROJECT_NAME: `parlor-test-${web}`,
      PARLOR_IMAGE: process.env.PARLOR_IMAGE ?? 'parlor:test',
      PARLOR_PORT: `${LOOPBACK}:${web}`,
      PARLOR_TELNET_PORT: `${LOOPBACK}:${telnet}`,
      PARLOR_ADMIN_PORT: String(admin),
    });
  }

  async docker(...args: string[]): Promise<string> {
    const env = { ...process.env, ...this.env };
    return (await run('docker', args, { cwd: ROOT, env, maxBuffer: 64 << 20 })).stdout;
  }

  /** Each block of commands under one heading of docs/deployment.md, to be run in `folder`. */
  manual(heading: string, folder: string): (() => Promise<unknown>)[] {
    const sections = readFileSync(join(ROOT, 'docs/deployment.md'), 'utf8').split(/^## /m);
    const section = must(sections.find((text) => text.startsWith(heading)));
    const env = { ...process.env, ...this.env };
    return [...section.matchAll(/```sh\n(.*?)```/gs)].map(
      ([, script]) =>
        () =>
          run('sh', ['-ec', must(script)], { cwd: folder, env }),
    );
  }

  compose(...args: string[]): Promise<string> {
    return this.docker('compose', ...args);
  }

  /** As the manual has an operator do it. */
  exec(service: string, ...command: string[]): Promise<string> {
    return this.compose('exec', '-T', service, ...command);
  }

  async scale(nodes: number, gateways: number): Promise<void> {
    const counts = ['--scale', `node=${nodes}`, '--scale', `gateway=${gateways}`];
    await this.compose('up', '--detach', '--no-build', '--wait', ...counts);
  }
}
