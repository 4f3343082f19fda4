/** By `code`, so that any keyboard layout or input method steers alike. */
const DIRECTIONS: Partial<Record<string, -1 | 1>> = {
  ArrowUp: -1,
  ArrowLeft: -1,
  KeyW: -1,
  KeyA: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  KeyS: 1,
  KeyD: 1,
};

// A tap nudges the paddle, for aiming; a held key soon crosses the field. Pixels a second.
const SPEED_FIRST = 260;
const SPEED_HELD = 680;
const RAMP_MS = 160;

/** The steering keys that are down. The one pressed last wins. */
export class Keys {
  private held: { code: string; heldMs: number }[] = [];

  press(event: KeyboardEvent): void {
    const elsewhere = (event.target as Element).closest('input, textarea, select, dialog');
    if (!DIRECTIONS[event.code] || elsewhere || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    if (!this.held.some(({ code }) => code === event.code))
      this.held.push({ code: event.code, heldMs: 0 });
  }

  release(event?: KeyboardEvent): void {
    this.held = event ? this.held.filter(({ code }) => code !== event.code) : [];
  }

  /** How far the keys move the paddle in a frame. */
  travel(elapsedMs: number): number {
    const key = this.held.at(-1);
    if (!key) return 0;
    key.heldMs += elapsedMs;
    const speed = SPEED_FIRST + (SPEED_HELD - SPEED_FIRST) * Math.min(1, key.heldMs / RAMP_MS);
    return ((DIRECTIONS[key.code] ?? 0) * speed * elapsedMs) / 1000;
  }
}
