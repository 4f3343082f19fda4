<!-- The world's questions before play. What is typed here goes to neither transcript nor history. -->
<script lang="ts">
  import { t } from './strings';
  import type { Ask } from './types';

  interface Props {
    ask: Exclude<Ask, 'command'>;
    name: string;
    send: (line: string) => Promise<boolean>;
  }
  let { ask, name, send }: Props = $props();
  let box = $state<HTMLInputElement>();
  let busy = $state(false);
  const id = $props.id();

  /** A browser cuts a longer paste in silence. What it leaves is still too long to be a password. */
  const TYPED_MAX = 2000;

  const AUTOCOMPLETE = {
    name: 'username',
    password: 'current-password',
    new_password: 'new-password',
    again: 'new-password',
  } as const;

  $effect(() => box?.focus());

  /** One answer at a time: the next question may not be the one on the screen. */
  async function answer(line: string) {
    if (busy) return;
    busy = true;
    if (box) box.value = '';
    await send(line);
    busy = false;
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void answer(box?.value ?? '');
  }
</script>

<form {onsubmit}>
  <label class="label" for={id}>{t(ask, { name })}</label>
  <div>
    {#if ask !== 'name'}<input hidden autocomplete="username" value={name} />{/if}
    {#key ask}
      <input
        bind:this={box}
        {id}
        class="input"
        type={ask === 'name' ? 'text' : 'password'}
        autocomplete={AUTOCOMPLETE[ask]}
        maxlength={TYPED_MAX}
        spellcheck="false"
      />
    {/key}
    <button class="button primary" aria-disabled={busy}>{t('next')}</button>
    {#if ask !== 'name'}
      <button class="button quiet" type="button" onclick={() => answer('')}>{t('back')}</button>
    {/if}
  </div>
</form>

<style>
  form {
    display: grid;
    gap: 0.35rem;
    max-width: 36rem;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
  }
  .input {
    flex: 1 0 11rem;
    width: auto;
  }
</style>
