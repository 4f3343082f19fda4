import { cubicInOut } from 'svelte/easing';
import { prefersReducedMotion } from 'svelte/motion';
import { crossfade, scale } from 'svelte/transition';

const lasting = (ms: number) => (prefersReducedMotion.current ? 0 : ms);

/** A tile that leaves one card as it enters another flies between them. */
export const [send, receive] = crossfade({
  duration: () => lasting(900),
  easing: cubicInOut,
  fallback: (tile) => scale(tile, { duration: lasting(250) }),
});
