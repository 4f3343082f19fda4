/** Only what `ws` shares with browsers is used, so the package builds with TypeScript alone. */
declare module 'ws' {
  export const WebSocket: typeof globalThis.WebSocket;
  export type WebSocket = globalThis.WebSocket;
}
