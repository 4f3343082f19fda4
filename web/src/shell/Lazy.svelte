<!-- Shows a part of the client that is fetched when first needed. -->
<script lang="ts" generics="Loaded">
  import type { Snippet } from 'svelte';
  import Dots from '../ui/Dots.svelte';
  import { translator } from '../ui/i18n.svelte';
  import { fetchPart } from './parts';

  const t = translator({
    failed: {
      en: 'This part of the page did not load. Reloading keeps your seat.',
      vi: 'Không tải được phần này. Bạn tải lại trang nhé, chỗ vẫn được giữ.',
    },
    reload: { en: 'Reload', vi: 'Tải lại' },
  });

  let {
    load,
    children,
  }: { load: () => Promise<{ default: Loaded }>; children: Snippet<[Loaded]> } = $props();
  const loading = $derived(fetchPart(load));
</script>

{#snippet failed()}
  <p class="card row spread" role="alert">
    {t('failed')}
    <button class="button primary" onclick={() => location.reload()}>{t('reload')}</button>
  </p>
{/snippet}

{#await loading}
  <p class="loading"><Dots /></p>
{:then loaded}
  <svelte:boundary {failed} onerror={(error) => reportError(error)}>
    {@render children(loaded.default)}
  </svelte:boundary>
{:catch}
  {@render failed()}
{/await}

<style>
  .loading {
    padding: 2rem;
    font-size: 1.5rem;
    text-align: center;
  }
</style>
