import { Adventurer, Terminal, WORLD_ENV, describe, expect, test } from '../harness/index.ts';

describe.concurrent('a password that would lose something on its way', () => {
  test('is refused over telnet, with the cause', async ({ cluster }) => {
    await cluster.start({ env: WORLD_ENV });
    const terminal = await Terminal.dial(cluster.gateway().addressOf('telnet'));
    terminal.write('An\n');
    const causes = {
      '\xf1\xe5\xea\xf0\xe5\xf2\xed\xee': 'not UTF-8', // секретно, in CP1251
      'secret\xff\xe0': 'not UTF-8', // the first of those letters is telnet's own escape
      'sec\x02ret': 'a control key',
      'sec\0ret': 'a control key',
      'secret\x1b[D': 'an arrow key',
    };
    for (const [password, cause] of Object.entries(causes)) {
      await terminal.sees('New password: ');
      terminal.write(Buffer.from(`${password}\n`, 'latin1'));
      await terminal.sees(cause);
    }
    terminal.write('секретно\nсекретно\n');
    await terminal.sees('Welcome, An.');
  });

  test('is refused over WebSocket, with the cause', async ({ cluster }) => {
    await cluster.start({ env: WORLD_ENV });
    const an = await Adventurer.arrive(cluster, 'An');
    await an.send('password');
    expect(await an.type('secret\0')).toContain('a NUL');
    expect(await an.type('secret\ud83d')).toContain('half of a surrogate pair');
    expect(await an.type('secret\ufffd')).toContain('U+FFFD');
    await an.send('secret\x01');
    expect(await an.type('secret\0')).toContain('a NUL');
    expect(await an.type('secret\x01')).toContain('Your password is changed.');
  });
});
