import type { Endpoint } from '../../harness/client.ts';
import { Tool } from '../tool.ts';

interface Count {
  /** Until the last answer or delivery. */
  us: number;
  /** Lines that everyone heard. */
  whole: number;
  /** Lines whose speaker was refused, and that nobody heard. */
  refused: number;
  /** Deliveries, counting a speaker's own. */
  heard: number;
}

/** Gives orders to parlor-crowd. */
export class Crowd {
  private readonly tool: Tool<Count>;

  constructor(
    gateway: Endpoint,
    private readonly players: number,
  ) {
    this.tool = new Tool('parlor-crowd', [gateway.address, `${players}`]);
  }

  async gather(): Promise<void> {
    await this.tool.order('gather');
  }

  /** Everyone says one line at once. A crowd can do so only once. */
  async speak() {
    const { players } = this;
    const { us, whole, refused, heard } = await this.tool.order('speak');
    return {
      seconds: us / 1e6,
      refusedLines: refused,
      brokenLines: players - whole - refused,
      heardPercent: (100 * heard) / ((players - refused) * players),
    };
  }

  close(): Promise<void> {
    return this.tool.close();
  }
}
