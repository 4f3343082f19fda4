import { expect, test } from 'vitest';
import { Client, type Socket, parseCode } from './index.js';

function dialled(url: string): string {
  let address = '';
  const connect = (to: string) => {
    address = to;
    return { close: () => undefined } as Socket;
  };
  const client = new Client({ url, connect });
  void client.enter({ t: 'watch', code: 'K7M2QX' });
  client.close();
  return address;
}

test.for([
  ['https://games.example', 'wss://games.example/ws'],
  ['http://[::1]:8080/', 'ws://[::1]:8080/ws'],
  ['ws://localhost:8080', 'ws://localhost:8080/ws'],
  ['wss://games.example/parlor/ws?via=a', 'wss://games.example/parlor/ws?via=a'],
] as const)('the url %s means the socket %s', ([url, socket]) => {
  expect(dialled(url)).toBe(socket);
});

test.for(['', 'localhost:8080', '/ws', 'ftp://games.example'])('"%s" is no url', (url) => {
  expect(() => new Client({ url })).toThrow('url must be like');
});

test('a code is found in the address of a game’s page', () => {
  expect(parseCode('https://games.example/g/dice/@1f/?room=k7m2qx&a=b')).toBe('K7M2QX');
  expect(parseCode('https://games.example/g/dice/?a=b&screen=K7M2QX')).toBe('K7M2QX');
  expect(parseCode('https://games.example/g/r/@1f/?room=K7M2QX')).toBe('K7M2QX');
});
