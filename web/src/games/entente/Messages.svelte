<!-- One thread for everyone, and one for each other power. -->
<script lang="ts">
  import type { Client } from '../../client';
  import { lineForm } from '../../common/line';
  import { attempt } from '../../ui/notices.svelte';
  import { POWERS } from './atlas';
  import Flag from './Flag.svelte';
  import type { Mailbox, Thread } from './mailbox.svelte';
  import { ERRORS, t } from './strings';
  import type { GameView } from './types';
  import Unread from './Unread.svelte';
  import { date } from './wording';

  let { client, view, mailbox }: { client: Client; view: GameView; mailbox: Mailbox } = $props();

  const { power, powers } = $derived(view.state);
  let thread = $state<Thread>('all');
  let log: HTMLElement;
  let box = $state<HTMLInputElement>();

  const lettersOf = (it: Thread) => mailbox.letters.filter((l) => mailbox.threadOf(l) === it);
  const letters = $derived(lettersOf(thread));
  const others = $derived(
    POWERS.filter((it) => power && it !== power && (!powers[it].bot || lettersOf(it).length > 0)),
  );
  const about = $derived.by(() => {
    if (thread === 'all') return t('aboutAll');
    return t(powers[thread].bot ? 'aboutBot' : 'aboutPrivate', { power: t(thread) });
  });

  $effect(() => mailbox.markRead(thread));
  $effect(() => {
    void letters.length;
    log.scrollTop = log.scrollHeight;
  });

  async function send(text: string) {
    const to = thread === 'all' ? null : thread;
    const sent = await attempt(client.send({ t: 'message', to, text }), ERRORS);
    if (!sent && box?.value === '') box.value = text;
  }
</script>

<div class="threads" role="group" aria-label={t('writeTo')}>
  {#each ['all' as const, ...others] as it (it)}
    <button class="button small" aria-pressed={thread === it} onclick={() => (thread = it)}>
      {#if it !== 'all'}<Flag power={it} />{/if}{t(it)}
      <Unread count={mailbox.unread(it)} />
    </button>
  {/each}
</div>
<p class="muted about">{about}</p>
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="log" bind:this={log} role="log" aria-label={t('messages')} tabindex="0">
  {#each letters as letter (letter.id)}
    <p class={{ own: letter.from === power }}>
      <span class="about muted"
        ><Flag power={letter.from} /> <b>{t(letter.from)}</b> · {date(letter)}</span
      >
      <bdi>{letter.text}</bdi>
    </p>
  {/each}
</div>
{#if power && !view.result}
  <form {@attach lineForm(send)}>
    <input
      bind:this={box}
      class="input"
      aria-label={t('messageTo', { to: t(thread) })}
      placeholder={t('messageTo', { to: t(thread) })}
      autocomplete="off"
      maxlength="500"
    />
    <button class="button">{t('send')}</button>
  </form>
{/if}

<style>
  .threads {
    display: flex;
    flex-wrap: wrap;
    gap: 0.45rem 0.3rem;
  }
  .about {
    display: block;
    font-size: 0.78rem;
  }
  .log {
    display: flex;
    flex: 1 1 14rem;
    flex-direction: column;
    gap: 0.4rem;
    min-height: 8rem;
    max-height: 60vh;
    overflow-y: auto;
  }
  .log p {
    align-self: start;
    max-width: 88%;
    padding: 0.3rem 0.65rem;
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: 0.9rem;
    overflow-wrap: anywhere;
  }
  .log .own {
    align-self: end;
  }
  form {
    display: flex;
    gap: 0.4rem;
  }
</style>
