<script lang="ts">
  import Send from '@lucide/svelte/icons/corner-down-left';
  import { onMount } from 'svelte';
  import { lineForm } from '../../common/line';
  import { Recall } from './recall';
  import { t } from './strings';

  let { run }: { run: (command: string) => void } = $props();
  const recall = new Recall();
  let box: HTMLInputElement;

  onMount(() => box.focus());

  function take(line: string) {
    recall.add(line);
    run(line);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    box.value = recall.step(event.key === 'ArrowUp' ? -1 : 1, box.value);
  }
</script>

<form {@attach lineForm(take)}>
  <input
    bind:this={box}
    class="input"
    aria-label={t('command')}
    placeholder={t('commandHint')}
    maxlength="2200"
    autocomplete="off"
    autocapitalize="none"
    spellcheck="false"
    enterkeyhint="send"
    {onkeydown}
  />
  <button class="button primary icon" aria-label={t('send')}><Send /></button>
</form>

<style>
  form {
    display: flex;
    gap: 0.5rem;
  }
  input {
    font-family: var(--mono);
  }
  button {
    width: 2.9rem;
  }
</style>
