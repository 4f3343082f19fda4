<!-- Where a word is typed. The box is never disabled or redrawn, so typing ahead is safe. -->
<script lang="ts">
  import type { Refusal } from '../../client';
  import { explain } from '../../ui/errors';
  import { lineForm } from '../../common/line';
  import type { BoardProps } from '../module';
  import { ERRORS, t } from './strings';
  import type { Options, Result, State } from './types';

  let { client, view }: BoardProps<State, Result, Options> = $props();
  const id = $props.id();
  let box: HTMLInputElement | null;
  let refused = $state.raw<{ turn: number; word: string; refusal: Refusal } | null>(null);

  const { turn, link } = $derived(view.state);
  const mine = $derived(view.state.player === view.you);
  const shown = $derived(refused?.turn === turn ? refused : null);

  function reason(word: string, code: string): string {
    if (code === 'too_short') return t(`too_short_${view.options.lang}`, { word });
    const aboutWord = code === 'unknown_word' || code === 'wrong_link' || code === 'already_used';
    return aboutWord ? t(code, { word, link }) : explain(code, ERRORS);
  }

  async function send(word: string, turn: number) {
    refused = null;
    const answer = await client.send({ t: 'play', turn, word });
    if (!answer.ok) refused = { turn, word, refusal: answer };
  }

  /** False keeps a word that was typed early, for when the turn comes. */
  function play(word: string): boolean {
    if (mine) void send(word, turn);
    else refused = { turn, word, refusal: { ok: false, code: 'not_your_turn' } };
    box?.focus();
    return mine;
  }

  $effect(() => {
    if (mine && !document.activeElement?.closest('input, dialog')) box?.focus();
  });
</script>

<form {@attach lineForm(play)}>
  <input
    bind:this={box}
    class="input"
    lang={view.options.lang}
    aria-label={t('box')}
    aria-describedby="{id}-link"
    placeholder={mine ? `${link}…` : ''}
    maxlength="100"
    autocomplete="off"
    autocapitalize="none"
    spellcheck="false"
    enterkeyhint="send"
  />
  <button class={['button big', { primary: mine }]}>{t('play')}</button>
</form>
<p class="sr-only" id="{id}-link">{mine ? t('startWith', { link }) : ''}</p>
<div class="row" role="alert">
  {#if shown}
    {@const { code, suggestion } = shown.refusal}
    <p class="problem">{reason(shown.word, code)}</p>
    {#if typeof suggestion === 'string'}
      <button class="button small" onclick={() => play(suggestion)}
        >{t('suggest', { word: suggestion })}</button
      >
    {/if}
  {/if}
</div>

<style>
  form {
    display: flex;
    gap: 0.6rem;
  }
  input {
    padding-block: 0.2rem 0;
    font: 700 1.5rem var(--display);
  }
  form button {
    flex: none;
    min-width: 5rem;
  }
  div:not(:has(p)) {
    margin-top: -0.75rem;
  }
  .problem {
    overflow-wrap: anywhere;
    animation: shake 0.3s;
  }
  @keyframes shake {
    25% {
      translate: -0.3rem;
    }
    75% {
      translate: 0.3rem;
    }
  }
</style>
