import { recall } from './storage.js';

export type Lang = 'en' | 'vi';
/** One string in both languages. `{name}` in it is filled from the values given. */
export type Text = Record<Lang, string>;
export type Values = Record<string, string | number>;

/** The language that the reader chose, or else the browser's. */
export function preferredLang(): Lang {
  const asked = typeof navigator === 'undefined' ? [] : navigator.languages;
  const known = [recall('lang'), ...asked.map((tag) => tag.slice(0, 2))];
  return known.find((lang) => lang === 'en' || lang === 'vi') ?? 'en';
}

export function fill(text: string, values: Values): string {
  return text.replace(/\{(\w+)\}/g, (slot, name: string) => String(values[name] ?? slot));
}
