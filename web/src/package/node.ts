/** The package as Node loads it. Before version 22, Node has no WebSocket of its own. */
import { WebSocket } from 'ws';

import { Client as BrowserClient, type ClientOptions, type Platform } from './index.js';

export * from './index.js';

function connect(url: string): WebSocket {
  const socket = new WebSocket(url);
  // An error with no listener would end the process. A close follows it, which the client handles.
  socket.onerror = () => undefined;
  return socket;
}

export class Client extends BrowserClient {
  constructor(options: ClientOptions | string, overrides: Partial<Platform> = {}) {
    super(options, { connect, ...overrides });
  }
}
