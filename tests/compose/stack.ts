import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

import { LOOPBACK, ROOT, reservePort } from '../harness/index.ts';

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
      COMPOSE_FILE: 'compose.yaml',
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
