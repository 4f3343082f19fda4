import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/**
 * A loopback TCP port that stays free while its server is down. It lies below the range from which
 * the kernel hands out ports, and the UDP port of the same number, held until this process ends,
 * keeps other test runs off it.
 */
export async function reservePort(): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    const port = randomInt(12_000, 32_000);
    const marker = createSocket('udp4').unref();
    try {
      await once(marker.bind(port, LOOPBACK), 'listening');
      const probe = createServer();
      await once(probe.listen(port, LOOPBACK), 'listening');
      await once(probe.close(), 'close');
      return port;
    } catch (error) {
      marker.close();
      if (attempt === 100) throw error;
    }
  }
}

export function portOf(address: string): number {
  return Number(address.slice(address.lastIndexOf(':') + 1));
}
