import type { Text, Values } from '../common/language';
import { say } from '../kit/strings';

const STRINGS = {
  ids: { en: 'Players by id', vi: 'Người chơi theo số' },
  yours: { en: 'Your view', vi: 'Những gì bạn thấy' },
  public: { en: 'Public view', vi: 'Những gì ai cũng thấy' },
  result: { en: 'Result', vi: 'Kết quả' },
  setup: { en: 'Setup', vi: 'Thiết lập' },
  events: { en: 'Events', vi: 'Sự kiện' },
  commands: { en: 'Commands', vi: 'Lệnh' },
  lobbyCommands: { en: 'Lobby commands', vi: 'Lệnh trong phòng chờ' },
  moves: { en: 'Moves for turn {turn}', vi: 'Nước đi của lượt {turn}' },
  waiting: { en: 'Waiting for {names}.', vi: 'Đang chờ {names}.' },
  field: { en: 'Field', vi: 'Trường' },
  value: { en: 'Value', vi: 'Giá trị' },
  addField: { en: 'Add a field', vi: 'Thêm trường' },
  send: { en: 'Send {name}', vi: 'Gửi {name}' },
  values: {
    en: 'A value is read as JSON if it is JSON, such as 2, true or [1, 2], and otherwise as text.',
    vi: 'Giá trị được đọc là JSON nếu đúng dạng, như 2, true hay [1, 2]; nếu không thì là chữ.',
  },
} satisfies Record<string, Text>;

export function t(key: keyof typeof STRINGS, values: Values = {}): string {
  return say(STRINGS[key], values);
}
