/** Tally's page. support/tally.ts compiles it, and points its import at /parlor.js. */
import { h, patch, play } from '../../../web/src/package/index.ts';

let latest = '';

play<{ total: number; mine?: number }, object, { goal: number }>({
  refusals: { bad_number: 'One or two, please.' },

  render(board, { state, view, screen, send }) {
    if (state.total === 7) throw new Error('seven cannot be drawn');
    const action = (label: string, command: string, fields?: object) =>
      h('button', { onclick: () => send(command, fields) }, label);
    board.replaceChildren(
      h('h2', null, `Total ${state.total} of ${view.options.goal}`),
      h('p', null, screen ? 'Public' : `Yours: ${state.mine ?? 0}`),
      h('p', null, latest),
      h(
        'div',
        { hidden: screen, style: 'display: flex; flex-wrap: wrap; gap: 0.5rem' },
        [1, 2, 3].map((n) => action(`Add ${n}`, 'add', { n })),
        view.barrier ? action('Vote', 'vote', { n: 2 }) : action('Poll', 'poll'),
        action('Throw', 'throw'),
        action('Blind', 'blind'),
      ),
    );
  },

  event({ data }, room) {
    const { by, n } = data as { by: number; n: number };
    latest = `${room.name(by)} added ${n}`;
    room.redraw();
  },

  lobby(panel, { view, you, name, screen, send }) {
    const teams = Object.entries((view.setup?.teams ?? {}) as Record<string, string>);
    const isRed = teams.some(([id]) => Number(id) === you);
    const beRed = () => send('team', { colour: 'red' });
    patch(
      panel,
      teams.map(([id, colour]) => h('p', null, `${name(Number(id))} is ${colour}`)),
      !screen && h('input', { 'aria-label': 'Motto' }),
      !screen && h('button', { 'aria-pressed': isRed, onclick: beRed }, 'Be red'),
    );
  },

  result: ({ state }) => `The total reached ${state.total}.`,
});
