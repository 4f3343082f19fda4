/** The word list, and the folding that makes every spelling of a word one word. */
import { readFileSync } from 'node:fs';

export interface Word {
  text: string;
  first: string;
  last: string;
  syllables: number;
}

const TONES = /[\u0300\u0301\u0303\u0309\u0323]/g;

function foldSyllable(syllable: string): string {
  const tone = syllable.match(TONES)?.join('') ?? '';
  const bare = syllable.replace(TONES, '');
  return bare.replace(/^([hklmstv]|qu)y$/, '$1i').replace(/^quyt$/, 'quit') + tone;
}

function fold(text: string): string[] {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[ðɖ]/g, 'đ')
    .replace(/\p{Cf}|^[\p{P}\s]+|[\p{P}\s]+$/gu, '')
    .split(/[\s\p{Pd}]+/u)
    .map(foldSyllable);
}

export class Words {
  readonly openings: Word[];
  private readonly bySpelling = new Map<string, Word>();
  private readonly replies = new Map<string, number>();

  constructor(path: string) {
    const all = readFileSync(path, 'utf8').trim().split('\n');
    const words = all.map((text) => this.add(text));
    this.openings = words.filter(({ last }) => this.repliesTo(last) >= 20);
  }

  /** Most words are typed as they are listed, and are found without being folded. */
  find(typed: string): Word | 'too_short' | 'unknown_word' {
    const listed = this.bySpelling.get(typed);
    if (listed) return listed;
    const keys = fold(typed);
    return keys.length < 2 ? 'too_short' : (this.bySpelling.get(keys.join(' ')) ?? 'unknown_word');
  }

  repliesTo(link: string): number {
    return this.replies.get(link) ?? 0;
  }

  private add(text: string): Word {
    const keys = fold(text);
    const word = { text, first: keys[0] ?? '', last: keys.at(-1) ?? '', syllables: keys.length };
    this.bySpelling.set(keys.join(' '), word).set(text, word);
    this.replies.set(word.first, this.repliesTo(word.first) + 1);
    return word;
  }
}
