/** The socket of the gateway at `url`, which is `/ws` unless the address has a path of its own. */
export function socketUrl(url: string): string {
  if (!/^(http|ws)s?:\/\/[^/]/i.test(url))
    throw new TypeError(
      `url must be like https://games.example or ws://localhost:8080, not ${url}`,
    );
  const { protocol, host, pathname, search } = new URL(url);
  return `${protocol.replace('http', 'ws')}//${host}${pathname === '/' ? '/ws' : pathname}${search}`;
}
