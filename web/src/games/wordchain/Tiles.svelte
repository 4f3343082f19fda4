<!-- A word as a domino. Its ends are painted to match the words before and after it. -->
<script lang="ts" module>
  const TINTS = ['jade', 'gold', 'blue', 'red', 'plum'];
</script>

<script lang="ts">
  import type { Lang } from '../../ui/i18n.svelte';

  /** `index` is the word's place in the chain. */
  let { word, lang, index }: { word: string; lang: Lang; index: number } = $props();

  const parts = $derived(
    lang === 'vi' ? word.split(/[\s-]+/) : [word.slice(0, 1), word.slice(1, -1), word.slice(-1)],
  );

  function paint(at: number): string {
    if (at === parts.length - 1) return `tint-${TINTS[(index + 1) % TINTS.length]}`;
    return at === 0 ? `tint-${TINTS[index % TINTS.length]}` : '';
  }
</script>

<span class="sr-only" {lang}>{word}</span>
<span class={['tiles', { letters: lang === 'en' }]} aria-hidden="true">
  {#each parts as part, at (at)}<span class={paint(at)}>{part}</span>{/each}
</span>

<style>
  .tiles {
    --tint: var(--ivory);
    display: inline-flex;
    flex-wrap: wrap;
    gap: 2px;
    max-width: 100%;
    overflow: hidden;
    border: 2px solid var(--outline);
    border-radius: 0.42em;
    background: var(--outline);
    box-shadow: 0 max(2px, 0.09em) 0 var(--shade);
    color: var(--on-colour);
    font: 700 1em/1.4 var(--display);
  }
  .tiles > span {
    flex: auto;
    padding: 0.12em 0.42em 0.02em;
    background: var(--tint);
    text-align: center;
  }
  .letters {
    gap: 0;
  }
  .letters > span {
    padding-inline: 0.06em;
  }
  .letters > :first-child {
    padding-left: 0.35em;
  }
  .letters > :last-child {
    padding-right: 0.35em;
  }
</style>
