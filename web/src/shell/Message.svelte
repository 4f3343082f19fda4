<!-- A page that has one thing to say. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Dots from '../ui/Dots.svelte';

  let {
    title,
    busy = false,
    children,
  }: { title: string; busy?: boolean; children: Snippet } = $props();
</script>

<section class="card stack">
  {#if busy}<span class="dots"><Dots /></span>{/if}
  <h1 aria-live="polite">{title}</h1>
  {@render children()}
</section>

<style>
  section {
    align-items: center;
    width: min(28rem, 100%);
    margin: 8vh auto 0;
    padding-block: 2rem;
    text-align: center;
  }
  h1 {
    font-size: 1.5rem;
  }
  .dots {
    font-size: 2rem;
    line-height: 1;
  }
</style>
