/** Small word lists, so that a node starts quickly and a test knows every word. */

/**
 * Every word ends in "hòa" or "bình" but "bình minh", a dead end, and any game can be steered
 * to "hòa bình".
 */
export const VIETNAMESE = [
  'hòa bình',
  'bình hòa',
  'hòa giải hòa',
  'hòa thái bình',
  'hòa trung bình',
  'bình an hòa',
  'bình ôn hòa',
  'bình điều hòa',
  'bình thanh bình',
  'bình minh',
];

const ENDS = ['a', 'e'];
const DIGITS = 'bdhjlmqvxz';
const MIDDLES = 1000;

function madeUp(first: string, middle: number, last: string): string {
  const digits = String(middle % MIDDLES).padStart(3, '0');
  return first + digits.replace(/\d/g, (digit) => DIGITS.charAt(Number(digit))) + last;
}

/** Made-up words that start and end in "a" or "e": enough for a game of a thousand turns. */
export const ENGLISH = ENDS.flatMap((first) =>
  ENDS.flatMap((last) => Array.from({ length: MIDDLES }, (_, n) => madeUp(first, n, last))),
);

/** A word of ENGLISH that no other turn is given. Each `choice` is another one. */
export function englishReply(link: string, turn: number, choice = 0): string {
  return madeUp(link, turn + 499 * (choice >> 1), choice % 2 ? 'e' : 'a');
}
