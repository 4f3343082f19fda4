<!-- What became of some orders. -->
<script lang="ts">
  import { readOrder } from './notation';
  import { t } from './strings';
  import type { Outcome } from './types';
  import { deed, unitName } from './wording';

  let { outcomes }: { outcomes: Outcome[] } = $props();
</script>

<ul class="bare">
  {#each outcomes as { order: text, result = 'ok', fate } (text)}
    {@const order = readOrder(text)}
    <li>
      <span class="order"><b>{unitName(order.unit)}</b> {deed(order)}</span>
      {#if result !== 'ok'}<span class="badge tint-gold">{t(result)}</span>{/if}
      {#if fate}
        <span class="badge tint-red">{t(fate)}</span>
      {:else if result === 'ok'}
        <span class="badge">{t('ok')}</span>
      {/if}
    </li>
  {/each}
</ul>

<style>
  li {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    padding: 0.2rem 0;
    font-size: 0.85rem;
    line-height: 1.3;
  }
  .order {
    flex: 1;
  }
</style>
