import type { PageAnswer } from '../../client';
import type { Page, State, Word } from './types';

/** The whole chain, pieced together from views' last few words and pages of history. */
export class Chain {
  /** By place in the chain, with holes for what has not come yet. */
  private words: (Word | undefined)[] = [];
  private round = 0;
  private filling: Promise<boolean> | null = null;

  constructor(
    private readonly fetch: (from: number) => Promise<PageAnswer<Page>>,
    private readonly changed: (words: (Word & { index: number })[]) => void,
  ) {}

  take({ round, length, recent }: Pick<State, 'round' | 'length' | 'recent'>): void {
    if (round !== this.round) this.words = [];
    this.round = round;
    this.place(length - recent.length, recent);
  }

  /** Fetches what is missing. False if some of it could not be had. */
  complete(): Promise<boolean> {
    this.filling ??= this.fill().finally(() => (this.filling = null));
    return this.filling;
  }

  private async fill(): Promise<boolean> {
    for (let from; (from = this.words.findIndex((word) => !word)) >= 0;) {
      const answer = await this.fetch(from);
      if (!answer.ok || answer.page.round !== this.round) return false;
      this.place(answer.page.from, answer.page.words);
      if (!this.words[from]) return false;
    }
    return true;
  }

  private place(from: number, words: Word[]): void {
    words.forEach((word, offset) => (this.words[from + offset] = word));
    this.changed(this.words.flatMap((word, index) => (word ? { ...word, index } : [])));
  }
}
