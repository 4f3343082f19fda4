import { type Lang, type Text, type Values, fill, preferredLang } from '../common/language';
import { remember } from '../common/storage';

export type { Lang, Text };

let current = $state(preferredLang());

/** The reader's language. Markup that reads it, or calls `say`, follows a change. */
export const locale = {
  get lang(): Lang {
    return current;
  },
  set lang(lang: Lang) {
    current = lang;
    remember('lang', lang);
  },
};

export function say(text: Text, values: Values = {}): string {
  return fill(text[current], values);
}

/** `const t = translator({ hello: { en: 'Hi {name}', vi: 'Chào {name}' } }); t('hello', { name })` */
export function translator<Key extends string>(strings: Record<Key, Text>) {
  return (key: Key, values?: Values): string => say(strings[key], values);
}
