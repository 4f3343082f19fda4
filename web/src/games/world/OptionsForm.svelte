<script lang="ts">
  import Choice from '../../ui/Choice.svelte';
  import type { OptionsProps } from '../module';
  import { t } from './strings';
  import type { Options } from './types';

  let { options = $bindable() }: OptionsProps<Options> = $props();
  const choices = $derived(
    (['tavern', 'empty'] as const).map((value) => ({ value, label: t(value) })),
  );
</script>

<Choice legend={t('begin')} {choices} bind:value={options.map} />
