<!-- The player's name, which the browser remembers. -->
<script lang="ts">
  import { say } from '../ui/i18n.svelte';
  import { recall, remember } from '../common/storage';

  let { name = $bindable() }: { name: string } = $props();
  const known = recall('name');
  if (typeof known === 'string') name = known;
</script>

<label class="field">
  <span class="label">{say({ en: 'Your name', vi: 'Tên của bạn' })}</span>
  <input
    class="input"
    bind:value={name}
    onchange={() => remember('name', name)}
    required
    pattern=".*\S.*"
    maxlength="20"
    autocomplete="nickname"
    spellcheck="false"
    {@attach (box) => {
      if (!known) queueMicrotask(() => box.focus());
    }}
  />
</label>
