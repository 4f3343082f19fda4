<script lang="ts">
  import Avatar from '../../ui/Avatar.svelte';
  import { t } from './strings';
  import { type ChainView, nameOf } from './types';

  let { view }: { view: ChainView } = $props();
  const scores = $derived(view.state?.scores ?? []);
</script>

<ul class="bare" class:many={scores.length > 2} aria-label={t('scores')}>
  {#each scores as { id, score, out } (id)}
    {@const seated = view.players.find((player) => player.id === id)}
    {@const name = nameOf(view, id)}
    <li class={{ out }} aria-current={id === view.state?.player}>
      <Avatar player={seated ?? { id, name }} />
      <span class="name">
        <b><bdi>{name}</bdi></b>
        <small>
          {#if out}{t('out')}{:else if seated && !seated.connected && !seated.bot}<span
              class="problem">{t('away')}</span
            >{:else if id === view.you}{t('you')}{/if}
        </small>
      </span>
      <span class="score" role="img" aria-label={t('points', { points: score })}>{score}</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr));
    gap: 0.5rem;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 3.2rem;
    padding: 0.25rem 0.7rem 0.25rem 0.45rem;
    border: 2px solid var(--line);
    border-radius: 1rem;
    background: var(--surface);
    font-size: 0.925rem;
  }
  [aria-current='true'] {
    border-color: var(--accent);
    box-shadow: 0 3px 0 var(--accent);
  }
  .out {
    border-style: dashed;
    background: none;
  }
  .out b {
    text-decoration: line-through;
  }
  .name {
    display: grid;
    flex: 1;
    min-width: 0;
    line-height: 1.3;
  }
  b {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  small {
    color: var(--muted);
    font-size: 0.75rem;
  }
  .score {
    font: 800 1.45rem/1 var(--display);
  }
  /* A full table must leave a phone room for the word. */
  @media (width < 30rem) {
    .many {
      grid-template-columns: repeat(auto-fit, minmax(6.5rem, 1fr));
      gap: 0.35rem;
    }
    .many li {
      gap: 0.3rem;
      min-height: 2.5rem;
      padding: 0 0.5rem;
      font-size: 0.8rem;
    }
    .many li > :global(:first-child) {
      display: none;
    }
    .many .score {
      font-size: 1.1rem;
    }
  }
</style>
