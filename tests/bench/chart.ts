/** The comparison as an SVG: a panel of bars for each cost, each from zero on its own scale. */
import { figure, KIND_NAMES } from './report.ts';
import type { Results } from './results.ts';
import type { Kind } from './servers.ts';

const PANELS = {
  saturatedUs: 'CPU a move, saturated (µs)',
  pacedUs: 'CPU a move at 2,000 moves/s (µs)',
  p99Ms: 'p99 to the opponent at 2,000 moves/s (ms)',
  playerKiB: 'Memory added a player (KiB)',
  seatUs: 'CPU to create a room and seat two (µs)',
  quickUs: 'CPU for a quick match (µs)',
};
const COLOURS: Record<Kind, string> = {
  parlor: '#c8452d',
  tuned: '#56657a',
  stock: '#9aa6b5',
  floor: '#d9d2c4',
};
const [WIDTH, HEIGHT, MARGIN, LABEL, BAR, ROW] = [410, 134, 20, 112, 220, 22];

function panel(results: Results, name: string, title: string, index: number): string {
  const bars = (Object.keys(KIND_NAMES) as Kind[])
    .map((kind) => ({ kind, value: results.median(name, kind) }))
    .filter(({ value }) => !Number.isNaN(value));
  const longest = Math.max(...bars.map(({ value }) => value));
  const rows = bars.map(({ kind, value }, row) => {
    const y = 24 + row * ROW;
    const width = Math.max(1, Math.round((BAR * value) / longest));
    return [
      `<text y="${y + 13}">${KIND_NAMES[kind]}</text>`,
      `<rect x="${LABEL}" y="${y}" width="${width}" height="17" fill="${COLOURS[kind]}"/>`,
      `<text x="${LABEL + width + 6}" y="${y + 13}">${figure(value)}</text>`,
    ].join('');
  });
  const [x, y] = [MARGIN + (index % 2) * WIDTH, MARGIN + (index >> 1) * HEIGHT];
  const heading = `<text y="12" font-weight="bold">${title}</text>`;
  return [`<g transform="translate(${x} ${y})">`, heading, ...rows, '</g>'].join('\n');
}

export function chart(results: Results): string {
  const panels = Object.entries(PANELS).map(([name, title], i) => panel(results, name, title, i));
  const [width, height] = [2 * WIDTH + MARGIN, Math.ceil(panels.length / 2) * HEIGHT + MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}"`,
    ' font-family="system-ui, sans-serif" font-size="13" fill="#222" role="img">',
    '<title>What Parlor and Colyseus cost. Shorter is better.</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...panels,
    '</svg>\n',
  ].join('\n');
}
