/** One timeout, which setting again replaces. */
export class Timer {
  private id: ReturnType<typeof setTimeout> | undefined;

  get pending(): boolean {
    return this.id !== undefined;
  }

  set(delayMs: number, action: () => void): void {
    this.clear();
    this.id = setTimeout(() => {
      this.id = undefined;
      action();
    }, delayMs);
  }

  clear(): void {
    clearTimeout(this.id);
    this.id = undefined;
  }
}
