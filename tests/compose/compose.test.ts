/** One story, told in order, on a real engine. Set PARLOR_IMAGE to use an image as it is. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';

import type { Report } from '../cluster/ops/report.ts';
import { Client, LOOPBACK, eventually, must, reservePort, times } from '../harness/index.ts';
import { Match } from './match.ts';
import { Stack } from './stack.ts';

interface Container {
  Config: { User: string; Labels: Record<string, string> };
  State: { Health: { Status: string } };
  HostConfig: { PortBindings: Record<string, { HostIp: string }[]> | null };
}

const stack = await Stack.prepare();
const folder = mkdtempSync(join(tmpdir(), 'parlor-'));
const matches: Match[] = [];
let words: string[] = [];

async function status(): Promise<Report> {
  return (await (await fetch(`${stack.adminUrl}/status.json`)).json()) as Report;
}

/** Waits until just so many processes are up, and the report passes the check. */
function settled(nodes: number, gateways: number, check: (report: Report) => boolean = () => true) {
  return eventually(`${nodes} nodes and ${gateways} gateways`, async () => {
    const report = await status();
    report.nodes = report.nodes.filter(({ state }) => state === 'up');
    report.gateways = report.gateways.filter(({ state }) => state === 'up');
    const isWhole = report.nodes.length === nodes && report.gateways.length === gateways;
    return isWhole && check(report) && report;
  });
}

async function startMatches(count: number): Promise<void> {
  for (let i = 0; i < count; i++) matches.push(await Match.start(stack.web, words));
}

const allGoOn = () => Promise.all(matches.map((match) => match.goesOn()));
const resumes = () => matches.reduce((sum, match) => sum + match.resumes, 0);

beforeAll(async () => {
  if (!process.env.PARLOR_IMAGE) await stack.compose('build');
  await stack.compose('up', '--detach', '--no-build', '--wait');
  const list = await stack.exec('node', 'cat', '/usr/share/parlor/words/american-english.txt');
  words = list.split('\n').filter((word) => /^[a-z]{3,}$/.test(word));
}, 3_600_000);

afterAll(async (suite) => {
  if (suite.tasks.some((task) => task.result?.state === 'fail')) {
    console.error(await stack.compose('logs', '--tail', '30'));
  }
  await stack.compose('down', '--volumes');
  rmSync(folder, { recursive: true });
});

test('six healthy containers run, none as root, and only the proxy has ports', async () => {
  const ids = (await stack.compose('ps', '--quiet')).trim().split('\n');
  const containers = JSON.parse(await stack.docker('inspect', ...ids)) as Container[];
  expect(containers).toHaveLength(6);
  for (const { Config, State, HostConfig } of containers) {
    const ports = HostConfig.PortBindings ?? {};
    const isProxy = Config.Labels['com.docker.compose.service'] === 'proxy';
    expect([Config.User, State.Health.Status]).toEqual(['10001:10001', 'healthy']);
    expect(Object.keys(ports)).toHaveLength(isProxy ? 3 : 0);
    if (isProxy) expect(ports['8090/tcp']?.[0]?.HostIp).toBe(LOOPBACK);
  }
  await settled(2, 2);
});

test('the proxy serves the client, the ops page and telnet', async () => {
  const page = async (url: string) => (await fetch(url)).text();
  await eventually('the client', async () =>
    (await page(`http://${stack.web.address}/`)).includes('<title>Parlor</title>'),
  );
  expect(await page(`${stack.adminUrl}/`)).toContain('<title>Parlor operations');
  expect(await page(`${stack.adminUrl}/metrics`)).toContain('parlor_redis_up 1');
  expect(await page(`http://${stack.web.address}/metrics`)).not.toContain('parlor_redis_up');

  let heard = '';
  const telnet = connect(stack.telnetPort, LOOPBACK).on('data', (data) => (heard += String(data)));
  await eventually('a question', () => /name/i.test(heard));
  telnet.destroy();
});

test('parlorctl and redis-cli work as the manual says', async () => {
  await startMatches(6);
  const { code } = must(matches[0]);
  expect(await stack.exec('node', 'parlorctl', 'status')).toContain('2 nodes, 2 gateways');
  expect(await stack.exec('node', 'parlorctl', 'room', code)).toContain('Bình');

  const redis = (...command: string[]) => stack.exec('redis', 'redis-cli', ...command);
  const keys = (await redis('--scan', '--pattern', 'parlor:metrics:*')).trim().split('\n');
  expect(keys).toHaveLength(4);
  expect(await redis('HGETALL', must(keys[0]))).toContain('memory_bytes');
  expect(await redis('CONFIG', 'GET', 'appendonly')).toContain('yes');
  expect(await redis('CONFIG', 'GET', 'maxmemory-policy')).toContain('noeviction');

  const client = await Client.connect(stack.web);
  await client.create('wordchain', 'Chi');
  await stack.exec('node', 'parlorctl', 'close', client.code);
  expect((await client.next('bye')).reason).toBe('closed');
  client.terminate();
});

test('new nodes take new rooms, and a new gateway gets sockets', async () => {
  await stack.scale(5, 3);
  await settled(5, 3, ({ gateways }) => gateways.every(({ metrics }) => metrics.links === 5));
  await startMatches(24);
  await settled(5, 3, ({ nodes, gateways }) =>
    [...nodes, ...gateways].every(({ metrics }) => (metrics.rooms ?? metrics.sockets ?? 0) > 0),
  );
  await allGoOn();
  expect(resumes()).toBe(0);
});

test("a killed node's games go on, and no socket closes", async () => {
  const { nodes, totals } = await settled(5, 3);
  await stack.docker('kill', must(nodes[0]).host);
  await allGoOn();
  await settled(4, 3, (after) => must(after.totals.adoptions) > must(totals.adoptions));
  expect(resumes()).toBe(0);
});

test("a killed gateway's players resume", async () => {
  const { gateways } = await settled(4, 3);
  await stack.docker('kill', must(gateways[0]).host);
  await allGoOn();
  expect(resumes()).toBe(must(gateways[0]).metrics.sockets);
});

test('scaling down hands every room over', async () => {
  await stack.scale(1, 1);
  await allGoOn();
  await settled(1, 1, ({ now }) => now.rooms === matches.length);
});

test('games outlive a restart of everything, and lose no word', async () => {
  await stack.compose('down');
  await stack.scale(2, 2);
  await allGoOn();
  await Promise.all(matches.map((match) => match.finish()));
  const played = matches.reduce((sum, match) => sum + match.accepted.length, 0);
  console.info(`${matches.length} games, ${played} words, ${resumes()} resumes`);
});

test("the manual's backup can be restored into a new volume", async () => {
  const [backUp, restore] = stack.manual('Backup', folder);
  const owner = await Client.connect(stack.web);
  await owner.create('world', 'Chi');
  await must(backUp)();
  await stack.compose('down', '--volumes');
  await must(restore)();
  await eventually('the world to be entered', async () => {
    const guest = await Client.connect(stack.web);
    return guest.join(owner.code, 'Dung').finally(() => guest.terminate());
  });
});

test('a client cannot escape a limit by claiming other addresses', async () => {
  const answers = await times(400, async (index) => {
    const headers = { 'X-Forwarded-For': `203.0.${index >> 8}.${index & 255}` };
    const client = await Client.connect(stack.web, { headers });
    const answer = await client.request({ t: 'join', code: 'ZZZZZZ', name: 'Chi' }, 'error');
    client.terminate();
    return answer.code;
  });
  expect(answers).toContain('rate_limited');
});

test('the proxy takes over TLS', async () => {
  const pem = join(folder, 'tls.pem');
  const subject = ['-subj', '/CN=parlor', '-addext', `subjectAltName=IP:${LOOPBACK}`];
  const files = ['-keyout', pem, '-out', pem];
  execFileSync('openssl', ['req', '-x509', '-nodes', ...subject, ...files], { stdio: 'ignore' });
  chmodSync(pem, 0o644);
  const address = `${LOOPBACK}:${await reservePort()}`;
  Object.assign(stack.env, {
    COMPOSE_FILE: 'compose.yaml:docker/compose.tls.yaml',
    PARLOR_TLS_PEM: pem,
    PARLOR_TLS_PORT: address,
  });
  await stack.scale(2, 2);

  const options = { ca: readFileSync(pem), origin: `https://${address}` };
  await eventually('a WebSocket over TLS', async () => {
    const socket = new WebSocket(`wss://${address}/ws`, options);
    await once(socket, 'open');
    socket.terminate();
    return true;
  });
  const plain = await fetch(`http://${stack.web.address}/`, { redirect: 'manual' });
  expect(plain.headers.get('location')).toMatch(/^https:/);
});
