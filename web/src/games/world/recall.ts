const LINES_KEPT = 100;

/** Earlier commands, for the up and down keys. */
export class Recall {
  private readonly lines: string[] = [];
  private at = 0;
  private draft = '';

  add(line: string): void {
    if (line !== this.lines.at(-1) && this.lines.push(line) > LINES_KEPT) this.lines.shift();
    this.at = this.lines.length;
  }

  /** What the box should hold after a step back (-1) or on (1). A half-typed line is kept. */
  step(by: -1 | 1, inBox: string): string {
    if (this.at === this.lines.length) this.draft = inBox;
    this.at = Math.min(Math.max(this.at + by, 0), this.lines.length);
    return this.lines[this.at] ?? this.draft;
  }
}
