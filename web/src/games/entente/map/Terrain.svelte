<!-- The provinces, coloured by who owns their centres. -->
<script lang="ts">
  import { isSea, POWERS } from '../atlas';
  import type { Position } from '../types';
  import { placeName } from '../wording';
  import { anchorOf, SCENERY, SHAPES, type Shape } from './shapes';

  interface Props {
    centres: Position['centres'];
    selected: string[];
    targets: string[];
  }
  let { centres, selected, targets }: Props = $props();

  const hatch = $props.id();
  const seas = SHAPES.filter(({ province }) => isSea(province.id));
  const lands = SHAPES.filter(({ province }) => !isSea(province.id));

  function paint(id: string): string {
    const owner = POWERS.find((power) => centres[power].includes(id));
    if (owner) return `color-mix(in srgb, var(--${owner}) var(--owned), var(--land))`;
    return isSea(id) ? 'var(--sea)' : 'var(--land)';
  }
</script>

{#snippet areas(shapes: Shape[])}
  {#each shapes as { province: { id }, path } (id)}
    <path d={path} data-province={id} style:fill={paint(id)}><title>{placeName(id)}</title></path>
  {/each}
{/snippet}

{#snippet highlights(shapes: Shape[])}
  {#each shapes as { province: { id }, path } (id)}
    {#if selected.includes(id) || targets.includes(id)}
      <path class={['lines', targets.includes(id) ? 'target' : 'selected']} d={path} />
    {/if}
  {/each}
{/snippet}

<pattern
  id={hatch}
  width="5"
  height="5"
  patternUnits="userSpaceOnUse"
  patternTransform="rotate(45)"
>
  <rect width="5" height="5" fill="var(--barren)" />
  <path d="M1 0V5" stroke="var(--border)" stroke-opacity="0.45" />
</pattern>

{@render areas(seas)}
<path class="lines shallows" d={SCENERY.coasts + SCENERY.islands} />
<path class="lines sea-borders" d={SCENERY.seaBorders} />
{@render highlights(seas)}
{@render areas(lands)}
<path d={SCENERY.switzerland} fill="url(#{hatch})" />
{@render highlights(lands)}
<path class="lines borders" d={SCENERY.landBorders} />
<path class="lines coasts" d={SCENERY.coasts} />
<path class="coasts" d={SCENERY.islands} fill="url(#{hatch})" />
<path class="lakes" d={SCENERY.lakes} />

{#each SHAPES as { province: { id, centre }, label: { x, y } } (id)}
  <text class={{ sea: isSea(id), centre }} x={centre ? x + 5 : x} y={y + 4} data-province={id}
    >{id.toUpperCase()}</text
  >
  {#if centre}<circle cx={x - 14} cy={y} r="3.4" data-province={id} />{/if}
{/each}
{#each targets as id (id)}
  {@const { x, y } = anchorOf(id)}
  <circle class="aim" cx={x} cy={y} r="16" />
{/each}

<style>
  .lines {
    fill: none;
    stroke-linejoin: round;
    pointer-events: none;
  }
  .shallows {
    stroke: var(--shallows);
    stroke-width: 11;
  }
  .sea-borders {
    stroke: var(--sea-ink);
    stroke-dasharray: 5 4;
    stroke-opacity: 0.7;
  }
  .borders {
    stroke: var(--border);
    stroke-width: 1.2;
  }
  .coasts {
    stroke: var(--coast);
    stroke-width: 1.3;
  }
  .lakes {
    fill: var(--shallows);
    stroke: var(--coast);
    stroke-width: 0.7;
    pointer-events: none;
  }
  .target {
    fill: #fff;
    fill-opacity: var(--lit);
  }
  .selected {
    fill: var(--gold);
    fill-opacity: var(--lit);
  }
  .aim {
    fill: none;
    stroke: var(--accent);
    stroke-width: 3;
    pointer-events: none;
  }
  text {
    fill: var(--land-ink);
    font: 600 12.5px var(--display);
    text-anchor: middle;
  }
  .centre {
    font-weight: 800;
  }
  .sea {
    fill: var(--sea-ink);
    font-size: 13px;
    letter-spacing: 1.5px;
  }
  circle {
    fill: var(--ivory);
    stroke: var(--outline);
    stroke-width: 2;
  }
</style>
