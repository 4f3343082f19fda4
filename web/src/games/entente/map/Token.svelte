<!-- A unit, centred on the origin: an army is a round shield, and a fleet is a ship. -->
<script lang="ts">
  import type { Kind, Power } from '../atlas';

  let { kind, power }: { kind: Kind; power: Power } = $props();
</script>

<g style:fill="var(--{power})">
  {#if kind === 'A'}
    <circle class="shadow" cy="2" r="11" />
    <circle r="11" />
    <path class="ivory" d="M0-7 2-2.4 6.9-2 3.2 1.3 4.3 6 0 3.5-4.3 6-3.2 1.3-6.9-2-2-2.4Z" />
  {:else}
    <path class="shadow" d="M-15 2H15L9 13H-9Z" />
    <path class="ivory sail" d="M-2-14V-1H-11Z" />
    <path d="M1-15 12-1H1ZM-15 1H15L9 11H-9Z" />
  {/if}
</g>

<style>
  g {
    stroke: var(--outline);
    stroke-width: 1.7;
    stroke-linejoin: round;
  }
  .shadow {
    fill: var(--outline);
  }
  .ivory {
    fill: var(--ivory);
  }
  .ivory:not(.sail) {
    stroke: none;
  }
</style>
