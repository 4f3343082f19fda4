<script lang="ts">
  import type { BoardProps } from '../module';
  import ChainList from './ChainList.svelte';
  import Scores from './Scores.svelte';
  import Turn from './Turn.svelte';
  import type { Options, Result, State } from './types';

  let { client, view }: BoardProps<State, Result, Options> = $props();
</script>

<Scores {view} />
{#if view.phase === 'playing'}
  {#key view.state.round}<Turn {client} {view} />{/key}
{/if}
<ChainList {client} {view} />
