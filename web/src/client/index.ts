export { Client, type ClientState, type Status } from './client';
export type { Platform, Socket } from './connection';
export { gatewayUrl, pageClient } from './page';
export { parseCode } from './protocol';
export type * from './protocol';
