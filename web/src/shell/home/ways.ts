/** The ways into a game from the home page: what each is called, and the button that sets off. */
export const WAYS = {
  friends: {
    title: { en: 'Play with friends', vi: 'Chơi với bạn bè' },
    go: { en: 'Create the room', vi: 'Tạo phòng' },
  },
  quick: {
    title: { en: 'Quick match', vi: 'Ghép nhanh' },
    go: { en: 'Find an opponent', vi: 'Tìm đối thủ' },
  },
  bot: { title: { en: 'Play a bot', vi: 'Đấu với máy' }, go: { en: 'Start', vi: 'Bắt đầu' } },
};

export type Way = keyof typeof WAYS;
