<!-- A player's counter: their initial, on a colour that follows from their id. -->
<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';

  const COLOURS = ['red', 'blue', 'gold', 'jade', 'plum'];

  let { player }: { player: { id: number; name: string; bot?: string } } = $props();
</script>

<span class="tint-{COLOURS[(player.id + COLOURS.length - 1) % COLOURS.length]}" aria-hidden="true">
  {#if player.bot}<Bot size="1.15em" />{:else}{[...player.name][0]?.toUpperCase()}{/if}
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 2em;
    height: 2em;
    overflow: hidden;
    border: 2px solid var(--outline);
    border-radius: 50%;
    background: var(--tint);
    color: var(--on-colour);
    font: 800 1.1em/1 var(--display);
  }
</style>
