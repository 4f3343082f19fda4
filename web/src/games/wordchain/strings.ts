import { translator } from '../../ui/i18n.svelte';

export const TITLE = { en: 'Word chain', vi: 'Nối từ' };

export const t = translator({
  wordsIn: { en: 'Words in', vi: 'Chơi bằng' },
  vi: { en: 'Vietnamese', vi: 'Tiếng Việt' },
  en: { en: 'English', vi: 'Tiếng Anh' },

  scores: { en: 'Scores', vi: 'Bảng điểm' },
  points: { en: '{points} points', vi: '{points} điểm' },
  you: { en: 'you', vi: 'bạn' },
  out: { en: 'Out', vi: 'Bị loại' },
  away: { en: 'Away', vi: 'Vắng mặt' },
  yourTurn: { en: 'Your turn!', vi: 'Đến lượt bạn!' },
  theirTurn: { en: '{name} is thinking…', vi: '{name} đang nghĩ…' },
  seconds: { en: '{seconds} seconds left', vi: 'Còn {seconds} giây' },
  played: { en: '{name} played “{word}”.', vi: '{name} nối “{word}”.' },
  opened: { en: 'The opening word is “{word}”.', vi: 'Từ mở đầu là “{word}”.' },
  startWith: { en: 'Start with “{link}”.', vi: 'Bắt đầu bằng “{link}”.' },
  box: { en: 'Your word', vi: 'Từ của bạn' },
  play: { en: 'Play', vi: 'Nối' },
  suggest: { en: 'Did you mean “{word}”?', vi: 'Ý bạn là “{word}”?' },
  youAreOut: {
    en: 'You are out. Stay and see who wins.',
    vi: 'Bạn đã bị loại. Ở lại xem ai thắng nhé.',
  },
  resign: { en: 'Resign', vi: 'Chịu thua' },
  resignWarning: {
    en: 'You will be out of this game, and keep your seat for the next.',
    vi: 'Bạn sẽ thua ván này, nhưng vẫn giữ chỗ cho ván sau.',
  },

  chain: { en: 'The chain', vi: 'Chuỗi từ' },
  save: { en: 'Save', vi: 'Lưu lại' },
  opening: { en: 'Opening', vi: 'Mở đầu' },
  incomplete: {
    en: 'Some of the chain could not be fetched. Try again.',
    vi: 'Chưa tải được đủ chuỗi từ. Bạn thử lại nhé.',
  },

  hints: { en: 'You could have played', vi: 'Bạn đã có thể nối' },
  noHints: {
    en: 'There was no word left that you could have played.',
    vi: 'Lúc đó không còn từ nào để bạn nối được nữa.',
  },
  timeout: { en: 'Time ran out on “{word}”.', vi: 'Hết giờ mà chưa nối được “{word}”.' },
  dead_end: {
    en: '“{word}” was a dead end: no word can follow it.',
    vi: '“{word}” là từ cụt: không từ nào nối tiếp được.',
  },
  no_move: {
    en: 'The bot knew no word to follow “{word}”.',
    vi: 'Máy bí, không nối được “{word}”.',
  },
  resigned: { en: 'The game ended with a resignation.', vi: 'Ván kết thúc vì có người chịu thua.' },
  left: { en: 'The game ended when a player left.', vi: 'Ván kết thúc vì có người rời phòng.' },
  theyResigned: { en: '{name} resigned.', vi: '{name} chịu thua.' },
  youResigned: { en: 'You resigned.', vi: 'Bạn đã chịu thua.' },
  theyLeft: { en: '{name} left the room.', vi: '{name} đã rời phòng.' },
  wentOut: { en: '{name} is out.', vi: '{name} đã bị loại.' },

  too_short_vi: {
    en: '“{word}” is too short: a word has at least two syllables.',
    vi: '“{word}” ngắn quá: từ phải có ít nhất hai tiếng.',
  },
  too_short_en: {
    en: '“{word}” is too short: a word has at least three letters.',
    vi: '“{word}” ngắn quá: từ phải có ít nhất ba chữ cái.',
  },
  unknown_word: { en: '“{word}” is not in the word list.', vi: 'Từ điển không có “{word}”.' },
  wrong_link: {
    en: '“{word}” does not start with “{link}”.',
    vi: '“{word}” không bắt đầu bằng “{link}”.',
  },
  already_used: { en: '“{word}” has been played already.', vi: '“{word}” đã có người dùng rồi.' },
});

export const ERRORS = {
  already_out: { en: 'You are already out of this game.', vi: 'Bạn đã bị loại khỏi ván này rồi.' },
};
