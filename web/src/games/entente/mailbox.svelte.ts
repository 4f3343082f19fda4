/** The messages that this player may read. Views name the newest, so none is missed while away. */
import type { Client } from '../../client';
import { recall, remember } from '../../common/storage';
import type { Power } from './atlas';
import type { Letter } from './types';

/** The other power in a private correspondence, or everyone. */
export type Thread = Power | 'all';

const STORED = 'entente.read';
const ROOMS_REMEMBERED = 20;

/** For each seat, the id of the last letter read in each thread. */
type Bookmarks = Record<string, Partial<Record<Thread, number>> | undefined>;

export class Mailbox {
  letters = $state.raw<Letter[]>([]);
  private bookmarks = $state.raw({ ...(recall(STORED) as Bookmarks | null) });
  /** No letter up to this id is missing. */
  private complete = 0;
  private fetching = false;

  constructor(
    private readonly client: Client,
    private readonly seat: string,
    private readonly reader: () => Power | undefined,
  ) {}

  threadOf({ from, to }: Letter): Thread {
    return to === null ? 'all' : from === this.reader() ? to : from;
  }

  unread(thread?: Thread): number {
    return this.letters.filter((letter) => {
      const its = this.threadOf(letter);
      const read = this.bookmarks[this.seat]?.[its] ?? 0;
      return its === (thread ?? its) && letter.from !== this.reader() && letter.id > read;
    }).length;
  }

  markRead(thread: Thread): void {
    if (this.unread(thread) === 0) return;
    const marks = { ...this.bookmarks[this.seat], [thread]: this.letters.at(-1)?.id };
    const others = Object.entries({ ...(recall(STORED) as Bookmarks | null) })
      .filter(([seat]) => seat !== this.seat)
      .slice(1 - ROOMS_REMEMBERED);
    this.bookmarks = { ...Object.fromEntries(others), [this.seat]: marks };
    remember(STORED, this.bookmarks);
  }

  /** Fetches pages back from the newest until they meet what is here. False if that must wait. */
  async fetchUpTo(newest: number): Promise<boolean> {
    if (newest <= this.complete) return true;
    if (this.fetching) return false;
    this.fetching = true;
    const reached = await this.fetchBefore(newest + 1);
    if (reached) this.complete = newest;
    this.fetching = false;
    return reached;
  }

  private async fetchBefore(before: number): Promise<boolean> {
    const answer = await this.client.history<{ messages: Letter[]; more: boolean }>({
      of: 'messages',
      before,
    });
    if (!answer.ok) return false;
    const { messages, more } = answer.page;
    const fresh = messages.filter(({ id }) => !this.letters.some((letter) => letter.id === id));
    this.letters = [...this.letters, ...fresh].sort((a, b) => a.id - b.id);
    const oldest = messages[0]?.id ?? 0;
    return more && oldest > this.complete ? this.fetchBefore(oldest) : true;
  }
}
