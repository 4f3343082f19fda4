import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { portOf } from './port.ts';
import { Process, type Env } from './process.ts';
import type { Proxy } from './proxy.ts';
import { eventually, must } from './wait.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const WEB_DIR = join(ROOT, 'build/web');

/** A built program, from the folder `bin`, or $PARLOR_BIN, or else the sanitised build. */
export function programPath(name: string, bin?: string): string {
  const path = resolve(ROOT, bin ?? process.env.PARLOR_BIN ?? 'build/check/bin', name);
  if (!existsSync(path)) throw new Error(`${path} is missing: build it, or set PARLOR_BIN`);
  return path;
}

abstract class Server extends Process {
  constructor(
    private readonly role: 'node' | 'gateway',
    readonly env: Env,
    launcher?: string[],
    bin?: string,
  ) {
    super(programPath(`parlor-${role}`, bin), [], env, undefined, launcher);
  }

  get id(): string {
    return must(this.log[0]?.[this.role], `the ${this.role}'s id`);
  }

  /** HOST:PORT of a node's link port, or of a gateway's port for players. */
  abstract get address(): string;

  get port(): number {
    return portOf(this.address);
  }
}

export class Node extends Server {
  /** What gateways reach it through, if it was started with `proxied`. */
  proxy: Proxy | undefined;

  constructor(env: Env, launcher?: string[], bin?: string) {
    super('node', env, launcher, bin);
  }

  get address(): string {
    return must(this.events('listening')[0]?.address, 'the node to listen');
  }

  async listening(): Promise<void> {
    await this.logged('listening');
  }
}

export type Listener = 'web' | 'admin' | 'telnet';

export class Gateway extends Server {
  constructor(env: Env, launcher?: string[], bin?: string) {
    super('gateway', env, launcher, bin);
  }

  get address(): string {
    return this.addressOf('web');
  }

  /** http://HOST:PORT, with no slash at the end. */
  get url(): string {
    return `http://${this.address}`;
  }

  /** HOST:PORT */
  addressOf(listener: Listener): string {
    const [line] = this.events('listening', { door: listener });
    return must(line?.address, `the ${listener} listener to be open`);
  }

  async listening(): Promise<void> {
    const opens = (setting?: string) => setting?.includes(':');
    await this.logged('listening', { door: 'web' });
    if (opens(this.env.PARLOR_ADMIN_LISTEN)) await this.logged('listening', { door: 'admin' });
    if (opens(this.env.PARLOR_TELNET_LISTEN)) await this.logged('listening', { door: 'telnet' });
  }

  async status(path: string): Promise<number | undefined> {
    const request = get(this.url + path, { agent: false });
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    return response.resume().statusCode;
  }

  /** Waits until /readyz answers with this status. */
  async ready(status = 200): Promise<void> {
    await eventually(
      `/readyz to be ${status}`,
      async () => (await this.status('/readyz')) === status,
    );
  }
}
