import { recall, remember } from '../common/storage';

const system = matchMedia('(prefers-color-scheme: dark)');
let dark = $state(false);

function apply(): void {
  const chosen = recall('theme');
  dark = chosen === null ? system.matches : chosen === 'dark';
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
}

system.addEventListener('change', apply);
apply();

/** Importing this applies the theme: the system's, unless the reader has chosen the other. */
export const theme = {
  get dark(): boolean {
    return dark;
  },
  toggle(): void {
    const next = dark ? 'light' : 'dark';
    remember('theme', dark === system.matches ? next : null);
    dark = !dark;
    document.documentElement.dataset.theme = next;
  },
};
