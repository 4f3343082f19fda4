import { recall, remember } from './storage';

export type Lang = 'en' | 'vi';
/** One string in both languages. `{name}` in it is filled from the values given. */
export type Text = Record<Lang, string>;
type Values = Record<string, string | number>;

function preferred(): Lang {
  const asked = typeof navigator === 'undefined' ? [] : navigator.languages;
  const known = [recall('lang'), ...asked.map((tag) => tag.slice(0, 2))];
  return known.find((lang) => lang === 'en' || lang === 'vi') ?? 'en';
}

let current = $state(preferred());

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
  return text[current].replace(/\{(\w+)\}/g, (slot, name: string) => String(values[name] ?? slot));
}

/** `const t = translator({ hello: { en: 'Hi {name}', vi: 'Chào {name}' } }); t('hello', { name })` */
export function translator<Key extends string>(strings: Record<Key, Text>) {
  return (key: Key, values?: Values): string => say(strings[key], values);
}
