<script lang="ts">
  import type { Power } from './atlas';

  let { power }: { power: Power } = $props();
</script>

<span style:background="var(--{power})"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 0.85em;
    height: 0.85em;
    border: 1.5px solid var(--outline);
    border-radius: 50%;
    vertical-align: -0.08em;
  }
</style>
