import { describe, expect, test } from 'vitest';

import { must } from '../harness/wait.ts';
import { check, type History, type Line, type Violation } from './checker.ts';
import { world } from './games/world.ts';
import { Storm } from './storm.ts';
import { START, WORLD, type StoredWorld } from './world-checker.ts';

/** Each notice has the id of its position, from 1, and goes to one of two characters. */
const STORY: [character: number, text: string][] = [
  [0, 'You create gem1x.'],
  [1, 'Hero0 creates gem1x.'],
  [1, 'You take gem1x.'],
  [0, 'Hero1 takes gem1x.'],
  [0, 'The way north now leads to Room1x [room1x].'],
  [1, 'Room1x [room1x]\nExits: south'],
  [1, 'You drop gem1x.'],
  [0, 'You say, "hello"'],
];

function soundWorld() {
  const notices = (whose: number): Line[] =>
    STORY.flatMap(([to, text], at) => (to === whose ? [{ id: at + 1, text }] : []));
  const [first, second] = [notices(0), notices(1)];
  const founder = { ack: 3, notices: notices(0) };
  const things: StoredWorld['things'] = [
    [START, WORLD],
    ['Room1x', WORLD],
    ['Hero0', START],
    ['Hero1', 'Room1x'],
    ['gem1x', 'Room1x'],
  ];
  const history = (told: Line[]): History => ({
    ...{ views: [], moves: [], chat: [], wrongs: [] },
    world: { before: { seq: 0, notice: 0 }, notices: told },
  });
  const judge = () =>
    check([first, second].map(history), {
      ...{ v: 1, moves: [], chat: [] },
      world: { characters: [founder, { ack: 3, notices: notices(1) }], things },
    });
  return { first, second, founder, things, judge };
}

type Harm = (room: ReturnType<typeof soundWorld>) => unknown;

const HARM: [string, Violation['kind'], Harm][] = [
  ['an item that is gone', 'lost', ({ things }) => things.pop()],
  ['a drop undone', 'lost', ({ things }) => (things[4] = ['gem1x', 'Hero1'])],
  ['a walk undone', 'lost', ({ things }) => (things[3] = ['Hero1', START])],
  ['a place that is gone', 'lost', ({ things }) => things.splice(1, 1)],
  ['a line missing from Redis', 'lost', ({ founder }) => founder.notices.pop()],
  ['a notice that its witness missed', 'lost', ({ second }) => second.shift()],
  ['a command that was never answered', 'lost', ({ founder }) => founder.ack++],
  ['an item in two places', 'doubled', ({ things }) => things.push(['gem1x', START])],
  ['a place that nobody dug', 'doubled', ({ things }) => things.push(['Room2x', WORLD])],
  [
    'a line said twice',
    'doubled',
    ({ founder }) => founder.notices.push({ id: 9, text: 'You say, "hello"' }),
  ],
  [
    'two notices with one id',
    'forked',
    ({ second }) => second.unshift({ id: 1, text: 'Hero0 waves.' }),
  ],
  ['notices out of order', 'rewound', ({ first }) => first.reverse()],
];

describe('the checker of worlds', () => {
  test('accepts notices that are repeated, forgotten, or stored and not yet shown', () => {
    const { first, second, founder, judge } = soundWorld();
    first.push(...first);
    founder.notices.shift();
    second.pop();
    expect(judge()).toEqual({ moves: 5, lines: 1, violations: [] });
  });

  test.for(HARM)('finds %s', ([, kind, harm]) => {
    const room = soundWorld();
    harm(room);
    expect([...new Set(room.judge().violations.map((each) => each.kind))]).toEqual([kind]);
  });

  test('finds the loss when a real world is rolled back in Redis', async ({ onTestFinished }) => {
    const plan = { seed: 1, leaseMs: 60_000, kinds: [], overlap: 1, faults: 0, seconds: 0 };
    const storm = new Storm({ ...plan, games: [world] });
    onTestFinished(() => storm.close());
    await storm.start();
    const { players, seat } = must(storm.tables[0]);
    const { cluster } = storm.arena;
    const older = await cluster.store.read(seat.code);
    const founder = must(players[0]);
    const seq = founder.command({ t: 'line', text: 'create item gemlostx' });
    await expect.poll(() => founder.answered).toBeGreaterThanOrEqual(seq);

    await Promise.all(cluster.nodes.map((node) => node.kill()));
    await cluster.store.plant(older);
    await storm.auditAll();
    expect(storm.violations.map(({ kind, detail }) => `${kind} ${detail}`).join('\n')).toMatch(
      /^lost .* gemlostx was shown in /m,
    );
  });
});
