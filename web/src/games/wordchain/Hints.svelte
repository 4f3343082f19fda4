<script lang="ts">
  import { t } from './strings';
  import Tiles from './Tiles.svelte';
  import type { ChainView } from './types';

  let { view }: { view: ChainView } = $props();
  const id = $props.id();
  const hints = $derived(view.result?.hints);
</script>

{#if hints}
  <div class="row">
    <p {id}>{t(hints.length > 0 ? 'hints' : 'noHints')}</p>
    {#if hints.length > 0}
      <ul class="bare row" aria-labelledby={id}>
        {#each hints as word (word)}<li>
            <Tiles {word} lang={view.options.lang} index={0} />
          </li>{/each}
      </ul>
    {/if}
  </div>
{/if}

<style>
  div {
    padding: 0.7rem 0.9rem;
    border-radius: var(--radius);
    background: var(--ivory);
  }
  p {
    font-weight: 600;
  }
  li {
    display: flex;
    font-size: 1.15rem;
  }
</style>
