import { cpus, loadavg } from 'node:os';

export function percentile(samples: number[], share: number): number {
  const sorted = [...samples].sort((a, b) => a - b);
  return sorted[Math.ceil(share * sorted.length) - 1] ?? NaN;
}

export const PAUSE_HEADINGS = ['pauses', 'p50 ms', 'p99 ms', 'max ms'];

export function pauseCells(pauses: number[]): string[] {
  const figure = (share: number) =>
    pauses.length > 0 ? percentile(pauses, share).toFixed(0) : '-';
  return [`${pauses.length}`, ...[0.5, 0.99, 1].map(figure)];
}

/** The first column is set to the left, and the others to the right. */
export function printTable(rows: string[][]): void {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of rows) {
    const cells = row.map((cell, column) => cell[column ? 'padStart' : 'padEnd'](width(column)));
    console.log(cells.join('  '));
  }
}

export function describeMachine(): string {
  const load = loadavg().map((average) => average.toFixed(1));
  return `${cpus().length} x ${cpus()[0]?.model}, load average ${load.join(' ')}`;
}
