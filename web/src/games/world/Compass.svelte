<script lang="ts">
  import Arrow from '@lucide/svelte/icons/arrow-up';
  import Stairs from '@lucide/svelte/icons/chevrons-up';
  import { keepFocus } from './focus';
  import { t } from './strings';

  let { exits, run }: { exits: string[]; run: (command: string) => void } = $props();

  /** Each way, with the degrees by which its arrow is turned. */
  const WAYS = [
    ['northwest', -45],
    ['north', 0],
    ['northeast', 45],
    ['west', -90],
    ['east', 90],
    ['southwest', -135],
    ['south', 180],
    ['southeast', 135],
    ['up', 0],
    ['down', 180],
  ] as const;
</script>

<div role="group" aria-label={t('exits')}>
  {#each WAYS as [way, turn] (way)}
    {@const Icon = way === 'up' || way === 'down' ? Stairs : Arrow}
    {@const open = exits.includes(way)}
    <button
      class={['button small', { primary: open }]}
      style:grid-area={way}
      title={t(way)}
      aria-label={t(way)}
      aria-disabled={!open}
      onmousedown={keepFocus}
      onclick={() => open && run(way)}><span style:rotate="{turn}deg"><Icon /></span></button
    >
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template:
      'northwest north northeast . up'
      'west . east . .'
      'southwest south southeast . down' / 1fr 1fr 1fr 0.1rem 1fr;
    gap: 0.4rem 0.3rem;
  }
  button {
    min-width: 2.25rem;
    aspect-ratio: 1;
    padding: 0;
  }
  span {
    display: flex;
  }
  [aria-disabled='true'] span {
    opacity: 0.35;
  }
</style>
