import { refusalText } from '../common/refusals';
import { say, type Text } from './i18n.svelte';

/** An error code or a `bye` reason in the reader's language. A game's `own` texts come first. */
export function explain(code: string, own: Record<string, Text> = {}): string {
  return say(own[code] ?? refusalText(code), { code });
}
