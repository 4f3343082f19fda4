<!-- Asks before something that cannot be undone. `action` names it, and is the button's label. -->
<script lang="ts">
  import Dialog from './Dialog.svelte';
  import { say } from './i18n.svelte';

  interface Props {
    action: string;
    warning: string;
    onconfirm: () => void;
    onclose: () => void;
  }
  let { action, warning, onconfirm, onclose }: Props = $props();

  function confirm() {
    onconfirm();
    onclose();
  }
</script>

<Dialog title="{action}?" {onclose}>
  <div class="stack">
    <p>{warning}</p>
    <div class="row">
      <button class="button danger" onclick={confirm}>{action}</button>
      <button class="button" onclick={onclose}>{say({ en: 'Not now', vi: 'Thôi' })}</button>
    </div>
  </div>
</Dialog>
