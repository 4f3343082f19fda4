<script lang="ts">
  import type { GameModule } from '../games/module';
  import Lazy from './Lazy.svelte';

  let { game }: { game: GameModule } = $props();
</script>

<div class="prose">
  <Lazy load={game.rules}>
    {#snippet children(GameRules)}<GameRules />{/snippet}
  </Lazy>
</div>
