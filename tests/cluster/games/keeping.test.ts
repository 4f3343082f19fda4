import { ask } from '../../harness/http.ts';
import { describe, eventually, must, test } from '../../harness/index.ts';
import { SHORT_LEASE } from '../expectations.ts';
import { ctl } from '../ops/report.ts';
import { Table, bundleKey, deploy, listed } from './tally.ts';

describe.concurrent('editions in Redis', () => {
  test('are stored again, pages included, after it restarts empty', async ({ cluster, expect }) => {
    await cluster.start({ env: SHORT_LEASE });
    const old = await deploy(cluster, 1);
    const table = await Table.open(cluster);
    await table.add();
    const current = await deploy(cluster, 2);
    const before = await listed(cluster);

    await cluster.redis.restart('empty');
    await expect.poll(() => listed(cluster)).toEqual(before);
    expect(await table.add()).toBe(2);
    await cluster.redis.client.del(bundleKey(old));
    await eventually('both bundles', async () => {
      return (await cluster.redis.client.exists(bundleKey(old), bundleKey(current))) === 2;
    });

    const [first, gateway] = [cluster.node(), await cluster.addGateway()];
    await cluster.addNode();
    await first.kill();
    await gateway.ready();
    expect(await table.add()).toBe(3);
    expect((await ask(gateway, `/g/tally/@${old}/`)).text).toContain('Step 1');
    expect((await ask(gateway, '/g/tally/index.html')).text).toContain('Step 2');
  });

  test('a node that missed a rollback and a remove undoes neither', async ({ cluster, expect }) => {
    await cluster.start({ nodes: 2, env: SHORT_LEASE });
    const [good] = [await deploy(cluster, 1), await deploy(cluster, 2)];
    await deploy(cluster, 1, 'gone');
    const [sleeper, witness] = [cluster.node(0), cluster.node(1)];
    sleeper.freeze();
    await ctl(cluster, 'game', 'rollback', 'tally');
    await ctl(cluster, 'game', 'remove', 'gone');

    // The one that is out of date stores its copy first.
    witness.freeze();
    await cluster.redis.restart('empty');
    sleeper.thaw();
    await expect.poll(() => listed(cluster)).toHaveLength(2);
    witness.thaw();
    await expect.poll(() => listed(cluster)).toMatchObject([{ name: 'tally', edition: good }]);
    await sleeper.logged('edition_restored');
    await ctl(cluster, 'game', 'deploy', `${cluster.folder}/gone`);
    await witness.stop();
    expect((await Table.open(cluster)).owner.view.edition).toBe(good);
  });

  test('expire when unused, but not under a room', async ({ cluster, expect }) => {
    const env = { ...SHORT_LEASE, PARLOR_ROOM_TTL: '500ms', PARLOR_EDITION_TTL: '0s' };
    await cluster.start({ env });
    const { client } = cluster.redis;
    const inUse = await deploy(cluster, 1);
    const table = await Table.open(cluster);
    const unused = await deploy(cluster, 2);
    const current = await deploy(cluster, 3);

    await cluster.node().logged('edition_dropped', { edition: unused });
    expect(await client.keys(`*${unused}*`)).toEqual([]);
    expect(await client.pttl(bundleKey(current))).toBe(-1);
    expect(await table.add()).toBe(1);

    expect(cluster.node().events('edition_dropped')).toHaveLength(1);

    await table.owner.command({ t: 'wait', ms: 3_600_000 });
    await cluster.node().kill();
    const [roomEnds, editionEnds] = await Promise.all(
      [cluster.store.key(table.owner.code, 'log'), bundleKey(inUse)].map((key) =>
        client.pexpiretime(key),
      ),
    );
    expect(editionEnds).toBeGreaterThan(Math.max(must(roomEnds), 0));
  });
});
