import {
  Adventurer,
  type Cluster,
  type Env,
  LOOPBACK,
  PASSWORD,
  Process,
  Terminal,
  WORLD_ENV,
  describe,
  eventually,
  must,
  portOf,
  reservePort,
  test,
} from '../harness/index.ts';

const [SE, SB, WILL, WONT, DO, DONT, IAC] = [240, 250, 251, 252, 253, 254, 255];
const [ECHO, SGA, TTYPE, NAWS, LINEMODE] = [1, 3, 24, 31, 34];
const ESC = '\u001b';
const bytes = (...parts: (number | string)[]) =>
  Buffer.concat(
    parts.map((part) => (typeof part === 'number' ? Buffer.of(part) : Buffer.from(part))),
  );

async function open(cluster: Cluster, env: Env = {}): Promise<string> {
  await cluster.start({ env: { ...WORLD_ENV, ...env } });
  return cluster.gateway().addressOf('telnet');
}

async function player(address: string, name: string): Promise<Terminal> {
  const terminal = await Terminal.dial(address);
  await terminal.logIn(name);
  return terminal;
}

describe.concurrent('telnet', () => {
  test('each line runs once, however it ends and is split', async ({ cluster, expect }) => {
    const an = await player(await open(cluster), 'An');
    // Each answer is awaited, so that the next write is sure to arrive by itself.
    const writes = ['say 1\r', '\nsay 2\nsay 3\r', '\0say 4\rsa', 'y 5\r\nsay 6\r\0', 'say 7\r\n'];
    let shown = '';
    for (const [index, last] of [1, 3, 4, 6, 7].entries()) {
      an.write(must(writes[index]));
      shown += await an.sees(`"${last}"\r\n> `);
    }
    const expected = [1, 2, 3, 4, 5, 6, 7].map((n) => `You say, "${n}">`).join(' ');
    expect(shown.replaceAll('\r\n', '').trim()).toBe(expected);
  });

  test('offers, a size that holds byte 255 and a name may come at once', async ({
    cluster,
    expect,
  }) => {
    const an = await Terminal.dial(await open(cluster));
    an.write(
      bytes(
        IAC,
        WILL,
        LINEMODE,
        IAC,
        DO,
        SGA,
        IAC,
        WILL,
        NAWS,
        'A',
        IAC,
        SB,
        NAWS,
        0,
        IAC,
        IAC,
        0,
        24,
        IAC,
        SE,
        'n\r\n',
      ),
    );
    await an.sees('An is new here');
    await an.sees(bytes(IAC, WILL, ECHO));
    an.write(
      bytes(IAC, DO, ECHO, IAC, WONT, LINEMODE, IAC, DONT, SGA, `${PASSWORD}\r\n${PASSWORD}\r\n`),
    );
    expect(await an.sees('Exits:')).toMatch(/Low beams.{150,}\r\n/);
    await an.sees(bytes(IAC, WONT, ECHO));

    const negotiation = an.bytes.toString('latin1').match(/\xff[\xfb-\xfe]./gs) ?? [];
    expect(negotiation).toContain(bytes(IAC, DONT, LINEMODE).toString('latin1'));
    expect(negotiation).toContain(bytes(IAC, WONT, SGA).toString('latin1'));
    expect(new Set(negotiation).size).toBe(negotiation.length);
  });

  test('a script can be piped through nc', async ({ cluster, expect }) => {
    const port = String(portOf(await open(cluster)));
    const nc = new Process(
      'nc',
      ['-N', LOOPBACK, port],
      {},
      `Bình\n${PASSWORD}\n${PASSWORD}\nget lantern\ni\n`,
    );
    await nc.exited();
    expect(nc.stdout).toContain('Welcome, Bình.');
    expect(nc.stdout).toContain('You are carrying a brass lantern.');
    expect(nc.stdout).not.toContain(ESC);
    expect(await (await Adventurer.arrive(cluster, 'Chi')).type('who')).toContain('1 player');
  });

  test("Debian's telnet hides the password, wraps, and shows colour until told not to", async ({
    cluster,
    expect,
    onTestFinished,
  }) => {
    const port = portOf(await open(cluster));
    const an = Terminal.run(`stty cols 40 rows 24; telnet ${LOOPBACK} ${port}`);
    onTestFinished(an.close);
    const place = await an.logIn('Bình');
    expect(place).toContain(`${ESC}[0;1;36mThe Taproom`);
    expect(an.text).toContain('Name: Bình');
    expect(an.text).not.toContain(PASSWORD);

    an.write('colour off\n');
    expect(await an.sees('Colour is off.')).toContain('colour off');
    an.write('look\n');
    const plain = await an.sees('Exits:');
    expect(plain).not.toContain(ESC);
    expect(Math.max(...plain.split(/\r*\n/).map((row) => row.length))).toBe(39);
    an.write('quit\n');
    await an.sees('Farewell, Bình.');
    await an.closed();
  });

  test('telnet and the web meet, and neither can command the terminal', async ({
    cluster,
    expect,
  }) => {
    const address = await open(cluster);
    const an = await Terminal.dial(address);
    an.write(bytes(IAC, WILL, TTYPE, IAC, SB, TTYPE, 0, 'dumb', IAC, SE));
    await an.logIn('An');
    const binh = await Adventurer.arrive(cluster, 'Bình');
    const chi = await player(address, 'Chi');
    await an.sees('Chi enters');

    await binh.send(`say ${ESC}]0;title\u0007${ESC}[2J\u009b2J\r\nÿû`);
    expect(await an.sees('û"')).toContain('Bình says, "]0;title[2J2J ÿû"');
    chi.write(bytes('say a', IAC, IAC, WILL, ECHO, ESC, '[31m', 0x9b, 'z\n'));
    expect(await an.sees('z"')).toMatch(/Chi says, "a\ufffd+z"/);
    expect(an.text).not.toContain(ESC);
    expect(an.bytes.includes(bytes(IAC, IAC))).toBe(false);
    await binh.hears('Chi says');
  });

  test('a name can make a world, find it by its code, and find nothing else', async ({
    cluster,
  }) => {
    const address = await open(cluster);
    const an = await player(address, 'An@new');
    const code = must(/world (\w{6})\./.exec(an.text)?.[1]);
    an.write('create item a teapot\n');
    await an.sees('You create');

    const lobby = await cluster.connect();
    await lobby.create('pong', 'Chi');
    const binh = await Terminal.dial(address);
    binh.write(`Bình@${lobby.code}\n`);
    await binh.sees('No world has that code.');
    await binh.logIn(`Bình@${code.toLowerCase()}`);
    binh.write('get teapot\n');
    await an.sees('Bình takes a teapot.');
  });

  test('a player outlives a node, and logs in again when its gateway dies', async ({
    cluster,
    expect,
  }) => {
    await cluster.start({ nodes: 2, gateways: 3, env: WORLD_ENV });
    const an = await player(cluster.gateway().addressOf('telnet'), 'An');
    await (await cluster.ownerOf('TAVERN')).kill();
    an.write('get lantern\nup\n');
    expect(await an.sees('The Landing')).toContain('You take a brass lantern.');

    await cluster.gateway().kill();
    await an.closed();
    const again = await Terminal.dial(cluster.gateway().addressOf('telnet'));
    expect(await again.logIn('An')).toContain('The Landing');
    await cluster.gateway().stop();
    await again.sees('This server is restarting.');

    const last = await player(cluster.gateway().addressOf('telnet'), 'An');
    last.write('i\n');
    await last.sees('a brass lantern');
  });

  test('a flooder is held to the rate limit, loses no line and starves nobody', async ({
    cluster,
    expect,
  }) => {
    const address = await open(cluster, {
      PARLOR_RATE_LIMITS: 'on',
      PARLOR_MAX_MESSAGES_PER_SECOND: '20',
    });
    const flooder = await player(address, 'Flood');
    const began = performance.now();
    flooder.write(Array.from({ length: 20_000 }, (_, n) => `say ${n}\n`).join(''));
    await flooder.sees('"130"');
    const an = await player(address, 'An');
    an.write('get lantern\n');
    await an.sees('You take');

    const said = [...flooder.text.matchAll(/You say, "(\d+)"/g)].map((match) => Number(match[1]));
    expect(said).toEqual(said.map((_, n) => n));
    expect(said.length).toBeLessThanOrEqual(100 + (20 * (performance.now() - began)) / 1000);
    flooder.close();
  });

  test('a client who stops reading is closed, and the rest play on', async ({ cluster }) => {
    const address = await open(cluster, { PARLOR_MAX_OUTPUT_BYTES: '16384' });
    const stuck = await player(address, 'Stuck');
    const an = await Adventurer.arrive(cluster, 'An');
    stuck.output.pause();
    stuck.write('help\n'.repeat(20_000));
    await an.hears('Stuck leaves the world.');
    stuck.close();
  });

  const ONE_EACH = {
    PARLOR_RATE_LIMITS: 'on',
    PARLOR_MAX_SOCKETS_PER_ADDRESS: '1',
    PARLOR_TELNET_PROXY: 'on',
    PARLOR_TRUSTED_PROXIES: LOOPBACK,
  };
  const header = (client: string) => `PROXY TCP4 ${client} ${LOOPBACK} 50000 4000\r\n`;

  test('only a trusted proxy may name the client, and both transports share limits', async ({
    cluster,
  }) => {
    const address = await open(cluster, { ...ONE_EACH, PARLOR_HANDSHAKE_LIMIT: '3s' });
    const silent = await Terminal.dial(address);
    const call = async (first: string, answer: string, from?: string) => {
      const terminal = await Terminal.dial(address, from);
      terminal.write(first);
      await terminal.sees(answer);
    };
    await call(`${header('192.0.2.1')}An\r\n`, 'An is new here');
    await call(header('192.0.2.1'), 'Too many connections');
    await call('An\r\n', 'Expected a PROXY protocol header');
    await call(header('192.0.2.2'), 'A name is one word', '127.0.0.2');
    await call(header('192.0.2.3'), 'Too many connections', '127.0.0.2');

    const browser = await cluster.connect(undefined, {
      headers: { 'X-Forwarded-For': '192.0.2.4' },
    });
    await browser.request({ t: 'ping' }, 'pong');
    await call(header('192.0.2.4'), 'Too many connections');
    await silent.closed();
  });

  test('HAProxy passes on the client by version 2', async ({ cluster, onTestFinished }) => {
    const telnet = await open(cluster, ONE_EACH);
    const front = `${LOOPBACK}:${await reservePort()}`;
    const config = [
      'global',
      'maxconn 20',
      'nbthread 1',
      'listen telnet',
      'mode tcp',
      `bind ${front}`,
      `server gateway ${telnet} send-proxy-v2`,
      '',
    ];
    const haproxy = new Process(
      '/usr/sbin/haproxy',
      ['-db', '-f', cluster.file('haproxy.cfg', config.join('\n'))],
      {},
    );
    onTestFinished(async () => void (await haproxy.kill()));

    await (
      await eventually('HAProxy to listen', () => Terminal.dial(front, '127.0.0.2'))
    ).logIn('An');
    await (await Terminal.dial(front, '127.0.0.3')).logIn('Bình');
    await (await Terminal.dial(front, '127.0.0.2')).sees('Too many connections');
  });

  test('wrong passwords count against the address', async ({ cluster }) => {
    const address = await open(cluster, {
      PARLOR_RATE_LIMITS: 'on',
      PARLOR_MAX_GUESSES_PER_MINUTE: '1',
    });
    await player(address, 'An');
    const guesser = await Terminal.dial(address);
    guesser.write('An\nfirst guess\nsecond guess\nthird guess\n');
    for (let n = 0; n < 3; n++) await guesser.sees('Wrong password.');
    const next = await Terminal.dial(address);
    next.write('An\n');
    await next.sees('Too many attempts from your address.');
  });
});
