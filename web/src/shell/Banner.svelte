<!-- A game's picture, on its colour. -->
<script lang="ts">
  import type { GameModule } from '../games/module';

  let { game }: { game: GameModule } = $props();
</script>

<div class="tint-{game.colour}" aria-hidden="true"><game.icon /></div>

<style>
  div {
    display: grid;
    place-items: center;
    overflow: hidden;
    border: 2px solid var(--outline);
    border-radius: var(--radius);
    background:
      repeating-linear-gradient(-45deg, transparent 0 12px, rgb(255 255 255 / 0.16) 12px 24px),
      var(--tint);
    color: var(--on-colour);
  }
  div > :global(svg) {
    width: min(100%, 12.5rem);
    height: auto;
  }
</style>
