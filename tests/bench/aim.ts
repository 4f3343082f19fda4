/** Loads a cluster that is running already, so that its operator can size it. */
import { Load } from './load.ts';
import { figure, table } from './report.ts';

export interface Aim {
  urls: string[];
  rooms: number;
  rates: number[];
  seconds: number;
}

function addressOf(url: string): string {
  const [, address] = /^(?:ws:\/\/|http:\/\/)?([^/]+?)(?:\/(?:ws)?)?$/.exec(url) ?? [];
  if (address) return address;
  throw new Error(`--url takes ws://HOST:PORT, not "${url}". The load does not speak TLS.`);
}

export async function aim({ urls, rooms, rates, seconds }: Aim): Promise<string> {
  const load = new Load('parlor', urls.map(addressOf), rooms);
  const rows = [['Moves a second, asked', 'Made', 'p50 ms', 'p99 ms']];
  try {
    await load.askForViewsOf(0);
    const seated = await load.seat(rooms);
    await load.start();
    console.error(`Seated ${2 * rooms} players in ${figure(seated.us / 1e6)} s.`);
    for (const rate of rates) {
      console.error(`Playing ${rate} moves a second for ${seconds} s.`);
      const { moves, us, p50Us, p99Us } = await load.pace(rate, seconds);
      rows.push([rate, (moves * 1e6) / us, p50Us / 1000, p99Us / 1000].map(figure));
    }
    await load.leave();
    return table(rows);
  } finally {
    await load.close();
  }
}
