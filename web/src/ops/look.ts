/** How figures are written and coloured. */

const count = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const small = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export function figure(value: number | null | undefined): string {
  if (value === null || value === undefined) return '–';
  return (value < 100 ? small : count).format(Math.round(value * 100) / 100);
}

export function megabytes(bytes = 0): string {
  return `${count.format(bytes / 2 ** 20)} MB`;
}

export function span(seconds = 0): string {
  if (seconds < 120) return `${Math.max(0, Math.round(seconds))} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86400)} d`;
}

/** Each stands out on both the light page and the dark one. */
const LINES = ['#2f86e0', '#e2593b', '#1f9d73', '#a463d6', '#c98a00', '#d65a9c', '#2aa3b5'];

export function lineColour(index: number): string {
  return LINES[index % LINES.length] ?? 'gray';
}

const GAMES: Partial<Record<string, string>> = {
  wordchain: 'gold',
  pong: 'blue',
  entente: 'red',
  world: 'jade',
};

export function gameColour(game: string): string {
  return `var(--${GAMES[game] ?? 'plum'})`;
}
