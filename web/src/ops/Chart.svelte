<script lang="ts">
  import { untrack } from 'svelte';
  import uPlot from 'uplot';

  import { figure } from './look';
  import type { Line } from './trend';

  interface Props {
    title: string;
    /** Seconds since 1970, one for each of a line's points. */
    times: number[];
    lines: Line[];
  }
  const { title, times, lines }: Props = $props();

  const HEIGHT = 130;
  let width = $state(0);
  let pointed = $state<number | null>(null);
  let plot = $state.raw<uPlot>();
  const shape = $derived(lines.map((line) => line.label + line.colour).join());

  function draw(element: HTMLElement) {
    void shape; // uPlot is told its lines once, so a change of lines makes a new one
    const paint = (name: string) => () => getComputedStyle(element).getPropertyValue(name);
    const axis = { stroke: paint('--muted'), ticks: { show: false }, font: '11px sans-serif' };
    const clock = (seconds: number) => new Date(seconds * 1000).toLocaleTimeString('en-GB');
    const made = new uPlot(
      {
        width: 0,
        height: HEIGHT,
        legend: { show: false },
        cursor: { y: false, drag: { x: false } },
        hooks: { setCursor: [({ cursor }) => (pointed = cursor.idx ?? null)] },
        scales: { y: { range: (_plot, _least, most) => [0, Math.max(1, most * 1.15)] } },
        axes: [
          { ...axis, size: 22, space: 80, grid: { show: false }, values: (_, at) => at.map(clock) },
          { ...axis, size: 44, space: 28, grid: { stroke: paint('--line'), width: 1 } },
        ],
        series: [
          {},
          ...untrack(() => lines).map(({ colour }) => ({
            stroke: colour,
            fill: `${colour}18`,
            width: 2,
            points: { show: false },
          })),
        ],
      },
      undefined,
      element,
    );
    plot = made;
    return () => made.destroy();
  }

  $effect(() => plot?.setSize({ width, height: HEIGHT }));
  $effect(() => plot?.setData([times, ...lines.map((line) => line.points)]));
</script>

<figure class="card">
  <figcaption>
    <h3>{title}</h3>
    <ul class="bare row">
      {#each lines as line (line.label)}
        <li style:--colour={line.colour}>
          {line.label} <b>{figure(line.points.at(pointed ?? -1))}</b>
        </li>
      {/each}
    </ul>
  </figcaption>
  <div bind:clientWidth={width} {@attach draw} aria-hidden="true"></div>
</figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    padding: 0.7rem 0.9rem 0.5rem;
  }
  ul {
    gap: 0 0.8rem;
    font-size: 0.8rem;
  }
  li::before {
    content: '';
    display: inline-block;
    width: 0.7rem;
    height: 0.25rem;
    margin: 0 0.3rem 0.2rem 0;
    background: var(--colour);
  }
</style>
