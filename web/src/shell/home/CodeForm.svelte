<script lang="ts">
  import { parseCode } from '../../client';
  import { translator } from '../../ui/i18n.svelte';
  import { roomPath, watchPath } from '../route';
  import { common } from '../strings';
  import { go } from '../visit.svelte';

  const t = translator({
    label: { en: 'Got a room code?', vi: 'Bạn có mã phòng?' },
    bad: {
      en: 'A code has six letters or digits, and never 0, O, 1, I or L.',
      vi: 'Mã gồm sáu chữ hoặc số, không có 0, O, 1, I, L.',
    },
  });

  const id = $props.id();
  let typed = $state('');
  let bad = $state(false);

  function open(pathOf: (code: string) => string) {
    const code = parseCode(typed);
    bad = code === null;
    if (code) go(pathOf(code));
  }
</script>

<form
  class="card"
  onsubmit={(event) => {
    event.preventDefault();
    open(roomPath);
  }}
>
  <label class="label" for="{id}-code">{t('label')}</label>
  <input
    id="{id}-code"
    class="input"
    bind:value={typed}
    oninput={() => (bad = false)}
    placeholder="······"
    autocomplete="off"
    autocapitalize="characters"
    spellcheck="false"
    enterkeyhint="go"
    aria-invalid={bad}
    aria-describedby={bad ? id : undefined}
  />
  <button class="button primary">{common('join')}</button>
  <button class="button" type="button" onclick={() => open(watchPath)}>{common('watch')}</button>
  {#if bad}<p {id} class="problem" role="alert">{t('bad')}</p>{/if}
</form>

<style>
  form {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.6rem;
  }
  label,
  input,
  p {
    grid-column: 1 / -1;
  }
  input {
    padding-block: 0.1rem 0;
    background: var(--sunken);
    font: 700 1.6rem var(--display);
    letter-spacing: 0.3em;
    text-align: center;
    text-transform: uppercase;
  }
  p {
    font-size: 0.9rem;
  }
</style>
