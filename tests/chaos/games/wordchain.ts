import { randomInt } from 'node:crypto';

import type { ChainState } from '../../harness/wordchain.ts';
import { englishReply } from '../../harness/words.ts';
import { allPages, type Game } from './game.ts';

const LAST_TURN = 300;

type Word = ChainState['recent'][number];

const describe = ({ word, by }: Word) => `${word} by ${by ?? 'the room'}`;

/** Players who think for `thinkMs` on average, and always find a word. */
export function wordChain(thinkMs: number): Game<ChainState> {
  return {
    name: 'wordchain',
    options: { lang: 'en' },
    people: 2,
    excused: ['already_used'], // by the opening
    fairEndings: ['resigned'],

    plan({ player, turn, link }, { you }) {
      if (player !== you) return undefined;
      // Chosen afresh each time, so that a turn played twice would show as two different words.
      const word = englishReply(link, turn, randomInt(4));
      const command = turn < LAST_TURN ? { t: 'play', turn, word } : { t: 'resign' };
      return { occasion: `${turn}`, afterMs: randomInt(2 * thinkMs), command };
    },

    position: (state) => state,

    shown: ({ recent, length }) =>
      recent.map((word, at) => ({ index: length - recent.length + at, move: describe(word) })),

    stored: async (client) => (await allPages<Word>(client, 'words', 'length')).map(describe),
  };
}
