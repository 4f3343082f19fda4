/** What the page's address says, and the addresses that it hands out. */
import { type View, parseCode } from '../client/index.js';
import { gamePath } from '../common/deployed.js';

/** The game and edition that a gateway served this page for, or null for a page from elsewhere. */
export function servedAs(): { game: string; edition: string | undefined; file: string } | null {
  const [, game, edition, file = ''] =
    /^\/g\/([^/]+)\/(?:@([^/]+)\/)?(.*)/.exec(location.pathname.replace('/%40', '/@')) ?? [];
  return game ? { game, edition, file } : null;
}

/** `code` is null for `?screen=new`, and '' for one that cannot be a room's. */
export function askedFor(): { code: string | null; screen: boolean } | null {
  const query = new URLSearchParams(location.search);
  const screen = query.has('screen');
  const typed = query.get(screen ? 'screen' : 'room');
  if (typed === null) return null;
  return { code: screen && typed === 'new' ? null : (parseCode(typed) ?? ''), screen };
}

/** This page's address for a room, or for none. */
export function pageUrl(code: string | null, screen = false): URL {
  const url = new URL(location.href);
  url.searchParams.delete('room');
  url.searchParams.delete('screen');
  if (code) url.searchParams.set(screen ? 'screen' : 'room', code);
  return url;
}

export function inviteUrl({ code, edition }: View): string {
  return servedAs() && edition ? `${location.origin}/r/${code}` : pageUrl(code).href;
}

/** The same address in another edition of this game. */
export function editionUrl(url: URL, game: string, edition: string | undefined): URL {
  return new URL(gamePath(game, edition) + (servedAs()?.file ?? '') + url.search + url.hash, url);
}
