<!-- Three counters that hop while something is awaited. -->
<script lang="ts">
  const TINTS = ['red', 'gold', 'jade'];
</script>

<span aria-hidden="true"
  >{#each TINTS as tint (tint)}<i class="tint-{tint}"></i>{/each}</span
>

<style>
  span {
    display: inline-flex;
    flex: none;
    gap: 0.25em;
    padding-top: 0.2em;
  }
  i {
    width: 0.7em;
    height: 0.7em;
    border: 2px solid var(--outline);
    border-radius: 50%;
    background: var(--tint);
    animation: hop 1.1s ease-in-out infinite;
  }
  i:nth-child(2) {
    animation-delay: 0.15s;
  }
  i:nth-child(3) {
    animation-delay: 0.3s;
  }
  @keyframes hop {
    25% {
      translate: 0 -0.35em;
    }
    50% {
      translate: 0 0;
    }
  }
</style>
