/** parlorctl game new, check and test. None of them needs a Redis. */
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { type Cluster, Process, ROOT, expect, programPath, test } from '../harness/index.ts';

/** Runs a program in the test's own folder, or in one within it. */
async function run(cluster: Cluster, program: string, args: string[], within = '.') {
  const launcher = ['env', '--chdir', join(cluster.folder, within)];
  const child = new Process(program, args, {}, undefined, launcher);
  cluster.processes.push(child);
  const { code } = await child.exited();
  return { code, text: child.stdout + child.stderr };
}

function game(cluster: Cluster, ...args: string[]) {
  return run(cluster, programPath('parlorctl'), ['game', ...args]);
}

function write(cluster: Cluster, path: string, text: string | Buffer): void {
  mkdirSync(dirname(join(cluster.folder, path)), { recursive: true });
  writeFileSync(join(cluster.folder, path), text);
}

/** A game whose second line is `members`, which replace those before it. */
function rules(members: string): string {
  return `return { players = { min = 2, max = 4 }, start = function() return { n = 0 } end, view = function(s) return { n = s.n } end,
    ${members}
  }`;
}

const BOT = `bot = function() return { t = "go" } end`;
const going = (body: string) => `${BOT}, commands = { go = function(s, room) ${body} end }`;

test.for(['starter', 'liarsdice', 'quiz', 'connect4'])(
  'the example %s passes its check and its tests',
  async (name, { cluster }) => {
    const folder = join(ROOT, 'examples', name);
    const [check, tests] = await Promise.all([
      game(cluster, 'check', folder),
      game(cluster, 'test', folder),
    ]);
    expect(check.code, check.text).toBe(0);
    expect(check.text).toContain('3 of 3 games ended');
    expect(check.text).not.toMatch(/Warning|came to wait/);
    expect(tests.text).toMatch(/^[1-9]\d* passed, 0 failed$/m);
    expect(tests.code).toBe(0);
  },
);

test("Liar's Dice is one file of at most 60 lines", () => {
  const text = readFileSync(join(ROOT, 'examples/liarsdice/game.lua'), 'utf8');
  expect(text.trimEnd().split('\n').length).toBeLessThanOrEqual(60);
  expect(text).not.toContain('require');
});

test('new writes a game that passes, and never overwrites', async ({ cluster }) => {
  const made = await game(cluster, 'new', 'my-race');
  expect(made.text).toContain('parlorctl game dev my-race');
  const path = join(cluster.folder, 'my-race/game.lua');
  expect(readFileSync(path, 'utf8')).toContain('title = "My race"');
  const filesOf = (folder: string) => readdirSync(folder, { recursive: true }).sort();
  expect(filesOf(dirname(path))).toEqual(filesOf(join(ROOT, 'examples/starter')));
  for (const { code, text } of await Promise.all([
    game(cluster, 'check', 'my-race'),
    game(cluster, 'test', 'my-race/'),
    run(cluster, 'luacheck', ['.'], 'my-race'),
  ]))
    expect(code, text).toBe(0);

  writeFileSync(path, 'mine');
  for (const [name, why] of [
    ['my-race', 'is here already'],
    ['pong', 'is a built-in game'],
    ['My Game', 'cannot name a game'],
    ['../up', 'cannot name a game'],
    ['', 'cannot name a game'],
  ] as const) {
    const { code, text } = await game(cluster, 'new', name);
    expect([code, text]).toEqual([1, expect.stringContaining(why)]);
  }
  expect(readFileSync(path, 'utf8')).toBe('mine');
});

test.for([
  ['bad syntax', 'title = = 1'],
  ['a start that fails with the most', 'start = function(r) assert(#r.players < 4) return {} end'],
  ["a watcher's view", 'view = function(_, player) return { n = player + 1 } end'],
  ["the last player's view", 'view = function(_, player) assert(player ~= 4) return {} end'],
  ['a late move', going('s.n = s.n + 1; assert(s.n < 40)')],
  ['an endless loop', going('while true do end')],
  [
    'a timer',
    'start = function(r) r.timer("t", 3600000) return {} end, timers = { t = function(s) s.a.b = 1 end }',
  ],
] as const)('check finds %s', async ([, members], { cluster }) => {
  write(cluster, 'g/game.lua', rules(members));
  const { code, text } = await game(cluster, 'check', 'g');
  expect([code, text]).toEqual([1, expect.stringMatching(/^game\.lua:2: \S/)]);
});

test.for([
  ['has no bot', '', /has no bot[^]*came to wait/],
  ['never ends', `players = { min = 2, max = 2 }, ${going('s.n = s.n + 1')}`, /3 did not end/],
  ['refuses its bot', going('print(1) return "no"'), /Warning: game\.lua:2: bot sent go/],
  ['fails when one leaves', 'left = function() error("oh") end', /Warning: .*game\.lua:2: oh/],
] as const)('check passes a game that %s, and says so', async ([, members, words], { cluster }) => {
  write(cluster, 'g/game.lua', rules(members));
  const { code, text } = await game(cluster, 'check', 'g');
  expect([code, text]).toEqual([0, expect.stringMatching(words)]);
});

test('deploy repeats the warnings of its check', async ({ cluster }) => {
  await cluster.addRedis();
  write(cluster, 'g/game.lua', rules('left = function() error("oh") end'));
  const { stdout } = await cluster.run('parlorctl', ['game', 'deploy', join(cluster.folder, 'g')]);
  expect(stdout).toMatch(/^Warning: .*game\.lua:2: oh\nDeployed g/);
});

const PROBE = rules(`options = { size = { default = 1, min = 1, max = 3 } },
  start = function(room) room.timer("bell", 1000) return { n = 0, list = { 1, 2.5 } } end,
  view = function(s, player) return { n = s.n, list = s.list, me = player } end,
  timers = { bell = function(s) s.n = 100 end },
  commands = {
    add = function(s, room, player, m) s.n = s.n + m.n; room.emit("added", { n = m.n }, player) end,
    no = function() return "never" end,
    stop = function(_, room, player) room.finish({ winner = player }) end,
  }`);

const PASSING = `# a comment
test Every kind of line, for Bình
seed 3
options {"size": 2}
join Ann Bình
bot refused no_bots
start
join Cy refused game_in_progress
send Ann add {"n": 2}  # and another
event Ann added {"n": 2}
no-event Bình added
send Ann no refused never
send Ann add refused game_error
wait 999ms
view watcher {"n": 2, "me": null, "list": ["*", 2.5]}
drop Bình
room Ann {"options": {"size": 2}, "players": [{"connected": true}, {"connected": false}]}
wait 1ms
resume Bình
view Bình {"n": 100, "me": 2}
leave Ann
result {"winner": 2}
`;

test('a test file reads the same however it was saved', async ({ cluster }) => {
  write(cluster, 'g/game.lua', PROBE);
  const text = `${PASSING}test Fails\nview Ann {}`;
  write(cluster, 'g/a.test', text);
  write(cluster, 'g/b.test', `\uFEFF${text.replaceAll('\n', ' \r\n\t')}\r\n\r\n`);
  write(cluster, 'g/tests/c.test', text.replaceAll('\n', '\r'));
  write(cluster, 'g/tests/d.test', Buffer.from(`\uFEFF${text}`, 'utf16le'));
  const report = (file: string) =>
    `ok     Every kind of line, for Bình\nFAILED Fails\ng/${file}.test:24: there is no room until someone joins\n`;
  expect(await game(cluster, 'test', 'g')).toEqual({
    code: 1,
    text:
      ['a', 'b', 'tests/c'].map(report).join('') +
      'FAILED g/tests/d.test\ng/tests/d.test:1: this is not UTF-8 text; save it again as UTF-8\n' +
      '3 passed, 4 failed\n',
  });
});

test('a test shows what is printed, and misses no fault however often it comes', async ({
  cluster,
}) => {
  write(
    cluster,
    'g/game.lua',
    rules(
      'commands = { go = function() print("at", 1) end }, timers = { t = function() error("oh") end }, start = function(r) r.timer("t", 5) return {} end',
    ),
  );
  write(cluster, 'g/game.test', 'test It\njoin Ann Bob\nstart\nsend Ann go\nwait 5ms\n'.repeat(3));
  const { text } = await game(cluster, 'test', 'g');
  expect(text).toContain('game.lua:2: print: at 1\n');
  expect(text).toContain('0 passed, 3 failed');
});

test('a failure gives its line, what was expected and what was found', async ({ cluster }) => {
  const failures = [
    ['view Ann {"n": 2}', 'view.n: expected 2, found 1'],
    ['view Ann {"me": null}', 'view.me: expected nothing, found 1'],
    ['view watcher {"me": "*"}', 'view.me: expected "*", found nothing'],
    ['view Ann {"list": [1]}', 'view.list: expected [1], found [1, 2.5]'],
    ['view Ann {"list": [1, 2]}', 'view.list[2]: expected 2, found 2.5'],
    ['room Ann {"phase": "lobby"}', 'room.phase: expected "lobby", found "playing"'],
    ['result {}', 'expected a result, but no game has ended'],
    ['event Ann added {"n": 5}', 'event.n: expected 5, found 1'],
    ['event Ann lost', 'expected the event lost, found added'],
    ['event Bob added', 'expected the event added, found none'],
    ['no-event Ann added', 'expected no event added, found one'],
    ['send Ann no', 'expected it to be accepted, found the refusal never'],
    ['send Ann no refused other', 'expected the refusal other, found never'],
    ['send Ann stop refused never', 'expected the refusal never, but it was accepted'],
    ['send Ann add', 'the game failed at game.lua:7: '],
    ['send Cy stop', 'nobody called Cy has joined'],
    ['send Ann', 'write it as: send NAME COMMAND [{JSON}] [refused CODE]'],
    ['send Ann add {n = 1}', "string or '}' expected near 'n'; write JSON"],
    ['view Ann {} {}', 'did not expect "{}" here'],
    ['wait 5', 'a wait is written 500ms'],
    ['seed 1', '"seed" must come before the first "join"'],
    ['options {"sise": 2}', 'the game has no option "sise"'],
    ['\x1b[2J', 'a line cannot begin with "\\u001b[2J"'],
  ] as const;
  write(cluster, 'g/game.lua', PROBE);
  expect(await game(cluster, 'test', 'g')).toMatchObject({
    code: 1,
    text: expect.stringContaining('no tests') as string,
  });
  const opening = 'test It\njoin Ann Bob\nstart\nsend Ann add {"n": 1}\n';
  write(cluster, 'g/game.test', failures.map(([line]) => `${opening}${line}\n`).join(''));
  const { code, text } = await game(cluster, 'test', 'g');
  failures.forEach(([, why], index) =>
    expect(text).toContain(`g/game.test:${5 * index + 5}: ${why}`),
  );
  expect([code, text]).toEqual([1, expect.stringContaining(`0 passed, ${failures.length} failed`)]);
});

test('a room that has closed has no view to expect anything of', async ({ cluster }) => {
  const closing = 'test It\njoin Ann Bob\nstart\nleave Ann\nleave Bob\n';
  write(cluster, 'g/game.lua', PROBE);
  write(cluster, 'g/game.test', `${closing}room watcher {}\n${closing}view watcher {}\n`);
  const { text } = await game(cluster, 'test', 'g');
  for (const line of [6, 12]) expect(text).toContain(`g/game.test:${line}: the room has closed`);
});
