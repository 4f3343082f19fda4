<!-- The phase, the clock and the Commit button. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { Client } from '../../client';
  import { countdown } from '../../ui/countdown.svelte';
  import { attempt, notices } from '../../ui/notices.svelte';
  import Flag from './Flag.svelte';
  import { t } from './strings';
  import type { GameView } from './types';
  import { clockFace, date } from './wording';

  let { client, view }: { client: Client; view: GameView } = $props();

  const { state: game, barrier } = $derived(view);
  // svelte-ignore state_referenced_locally
  const left = countdown(client, () => barrier?.deadline, 250);
  const committed = $derived(barrier?.committed.includes(view.you ?? 0));
  const awaited = $derived(barrier?.waiting.includes(view.you ?? 0));

  $effect(() => {
    notices.nudge = awaited ? t('ordersDue') : '';
    return () => (notices.nudge = '');
  });

  function commit() {
    if (awaited) void attempt(client.send({ t: 'commit', turn: barrier?.turn }));
  }
</script>

<div class="status">
  <div class="when">
    <h2>{date(game)}</h2>
    <p class="muted">
      {t(view.result ? 'over' : game.stage)}
      {#if game.power}
        <span><Flag power={game.power} /> {t('youAre', { power: t(game.power) })}</span>
      {/if}
    </p>
  </div>
  {#if barrier}
    <div class={['clock', { problem: left.seconds <= 20 }]} role="timer" aria-label={t('timeLeft')}>
      {clockFace(left.seconds)}
    </div>
  {/if}
  {#if awaited || committed}
    <button class={['button', { primary: awaited }]} aria-disabled={committed} onclick={commit}>
      {#if committed}<Check />{t('committed')}{:else}{t('commit')}{/if}
    </button>
  {/if}
</div>

<style>
  .status {
    display: flex;
    align-items: center;
    gap: 0.7rem;
  }
  .when {
    flex: 1;
  }
  h2 {
    font-size: 1.3rem;
    white-space: nowrap;
  }
  p {
    font-size: 0.8rem;
    line-height: 1.3;
  }
  span {
    display: block;
    color: var(--ink);
    font-weight: 600;
  }
  .clock {
    font: 800 1.3rem var(--display);
    font-variant-numeric: tabular-nums;
  }
  button {
    padding-inline: 0.7rem;
    white-space: nowrap;
  }
</style>
