/** The page of a deployed game that has none of its own. */
import { type Child, type GameEvent, type Room, h, patch, play } from '../kit';
import { commandForms } from './commands';
import { data } from './data';
import { t } from './strings';
import './styles.css';

const EVENTS_SHOWN = 30;

let events: { code: string; event: GameEvent }[] = [];

function card(title: string, ...content: Child[]): HTMLElement {
  const attributes = { key: title, class: 'parlor-card', 'aria-label': title };
  return h('section', attributes, h('h2', null, title), content);
}

function playersById({ view, you }: Room): HTMLElement {
  const players = view.players.map(({ id, name }) =>
    h('li', { class: id === you && 'you' }, h('code', null, id), ' ', h('bdi', null, name)),
  );
  return h('ul', { class: 'row', 'aria-label': t('ids') }, players);
}

function eventList({ view }: Room): Child {
  const lines = events
    .filter(({ code }) => code === view.code)
    .map(({ event }) =>
      h('li', null, h('b', null, event.kind), event.data !== undefined && data(event.data)),
    );
  return lines.length > 0 && h('ol', { class: 'rows events', reversed: true }, lines);
}

function moves(room: Room): Child {
  const { barrier } = room.view;
  if (!barrier) return null;
  const awaited = barrier.waiting.filter((id) => !barrier.committed.includes(id));
  return h(
    'section',
    { key: 'moves', class: 'parlor-card' },
    h('h2', null, t('moves', { turn: barrier.turn })),
    awaited.length > 0 && h('p', null, t('waiting', { names: awaited.map(room.name).join(', ') })),
    !room.screen && commandForms(room.info.moves, room),
  );
}

play({
  render(board, room) {
    const { view, screen, info } = room;
    const playing = view.phase === 'playing';
    const commanding = playing && !screen && info.commands.length > 0;
    const told = eventList(room);
    patch(
      board,
      view.result && card(t('result'), data(view.result)),
      card(t(screen ? 'public' : 'yours'), playersById(room), data(room.state)),
      playing && moves(room),
      commanding && card(t('commands'), commandForms(info.commands, room)),
      told && card(t('events'), told),
    );
  },

  lobby(panel, room) {
    const { view, screen, info } = room;
    const commanding = !screen && info.lobby_commands.length > 0;
    const told = view.state === undefined && eventList(room);
    patch(
      panel,
      view.setup && [h('h2', null, t('setup')), playersById(room), data(view.setup)],
      commanding && [h('h2', null, t('lobbyCommands')), commandForms(info.lobby_commands, room)],
      told && [h('h2', null, t('events')), told],
    );
  },

  event(event, room) {
    events = [{ code: room.view.code, event }, ...events].slice(0, EVENTS_SHOWN);
    room.redraw();
  },
});
