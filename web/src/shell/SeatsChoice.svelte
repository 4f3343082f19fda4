<!-- How many seats a room has. It shows nothing if there is no choice. -->
<script lang="ts">
  import Choice from '../ui/Choice.svelte';
  import { say } from '../ui/i18n.svelte';

  let { min, max, seats = $bindable() }: { min: number; max: number; seats?: number } = $props();
  const choices = $derived(
    Array.from({ length: max - min + 1 }, (_, n) => ({ value: min + n, label: String(min + n) })),
  );
</script>

{#if choices.length > 1}
  <Choice legend={say({ en: 'Seats', vi: 'Số người chơi' })} {choices} bind:value={seats} />
{/if}
