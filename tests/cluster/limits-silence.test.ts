/** Clients that say nothing. No test here is busy, so that each can answer its pings in time. */
import { describe, eventually, expect, lasting, test } from '../harness/index.ts';

describe.concurrent('silence', () => {
  test('a phone that vanishes amid chat is shown away, then removed', async ({ cluster }) => {
    await cluster.start({ env: { PARLOR_PING_INTERVAL: '3s', PARLOR_GRACE: '1s' } });
    const tunnel = await cluster.proxy(cluster.gateway());
    const [owner, talker] = [await cluster.connect(tunnel), await cluster.connect()];
    await talker.join((await owner.create('wordchain', 'An')).code, 'Bình');

    tunnel.blackhole();
    await eventually('the owner to be gone', async () => {
      await talker.command({ t: 'chat', text: 'are you there?' });
      return talker.view.players.length === 1;
    });
    const away = ({ id, connected }: { id: number; connected: boolean }) =>
      id === owner.id && !connected;
    expect(talker.all('room').some(({ players }) => players.some(away))).toBe(true);
    expect(talker.view.owner).toBe(talker.id);
  });

  test('a quiet lobby outlasts the idle timeout of a proxy', async ({ cluster }) => {
    await cluster.start({ env: { PARLOR_PING_INTERVAL: '3s', PARLOR_HANDSHAKE_LIMIT: '5s' } });
    const proxy = await cluster.proxy(cluster.gateway());
    const owner = await cluster.connect(proxy);
    await owner.create('wordchain', 'An');

    const idle = setTimeout(() => proxy.drop(), 8000);
    proxy.tap = () => idle.refresh();
    await lasting(10_000);
    await owner.command({ t: 'chat', text: 'still here' });
    proxy.tap = undefined;
    clearTimeout(idle);
  });

  test('messages count as life, and a frozen gateway blames nobody', async ({ cluster }) => {
    await cluster.start({ nodes: 0, env: { PARLOR_PING_INTERVAL: '3s' } });
    const answering = await cluster.connect();
    const talking = await cluster.connect(undefined, { autoPong: false });
    const mute = await cluster.connect(undefined, { autoPong: false });
    talking.socket.on('ping', () => talking.send({ t: 'ping' }));
    expect(await mute.closed()).toBe(1006);

    cluster.gateway().freeze();
    await lasting(6500);
    cluster.gateway().thaw();
    for (let pings = talking.all('pong').length + 1; pings > 0; pings--) await talking.next('pong');
    await answering.request({ t: 'ping' }, 'pong');
  });
});
