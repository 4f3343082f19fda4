<script lang="ts">
  import { locale } from '../../ui/i18n.svelte';

  const words = $derived(locale.lang === 'vi' ? ['nối', 'từ', 'điển'] : ['wor', 'd', 'ice']);
</script>

{#snippet tile(x: number, y: number, turn: number, paint: string, text = '')}
  <g transform="translate({x} {y}) rotate({turn})">
    <rect x="-19" y="-11" width="38" height="27" rx="7" fill="var(--outline)" />
    <rect x="-19" y="-13" width="38" height="26" rx="7" fill="var(--{paint})" />
    <text y="5">{text}</text>
  </g>
{/snippet}

<svg viewBox="0 0 120 80">
  {@render tile(27, 23, -7, 'ivory', words[0])}
  {@render tile(67, 21, 3, 'gold', words[1])}
  {@render tile(53, 55, -3, 'gold', words[1])}
  {@render tile(93, 56, 7, 'ivory', words[2])}
</svg>

<style>
  rect {
    stroke: var(--outline);
    stroke-width: 1.6;
  }
  text {
    fill: var(--on-colour);
    font: 800 15px var(--display);
    text-anchor: middle;
  }
</style>
