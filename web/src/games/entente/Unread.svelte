<script lang="ts">
  import { t } from './strings';

  let { count }: { count: number } = $props();
</script>

{#if count > 0}
  <span class="badge tint-red">{count} <span class="sr-only">{t('unread')}</span></span>
{/if}
