import type { Client } from '../client';

/** The time to a deadline on the room's clock, kept fresh. Call it while a component starts. */
export function countdown(client: Client, deadline: () => number | undefined, everyMs = 100) {
  let ticks = $state(0);
  $effect(() => {
    const timer = setInterval(() => ticks++, everyMs);
    return () => clearInterval(timer);
  });
  const ms = $derived.by(() => {
    void ticks;
    return Math.max(0, (deadline() ?? 0) - client.now());
  });
  return {
    get ms() {
      return ms;
    },
    get seconds() {
      return Math.ceil(ms / 1000);
    },
  };
}
