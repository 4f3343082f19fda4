import { Client } from './client';

/** A client of the gateway that served this page, which wakes when the page or the network does. */
export function pageClient(): Client {
  const client = new Client(`${location.origin.replace(/^http/, 'ws')}/ws`);
  const wake = () => {
    if (document.visibilityState === 'visible') client.wake();
  };
  document.addEventListener('visibilitychange', wake);
  addEventListener('pageshow', wake);
  addEventListener('online', () => client.wake());
  return client;
}
