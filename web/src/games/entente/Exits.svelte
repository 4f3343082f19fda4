<!-- The ways out of a game: a draw, or resigning. -->
<script lang="ts">
  import type { Client } from '../../client';
  import Confirm from '../../ui/Confirm.svelte';
  import { attempt } from '../../ui/notices.svelte';
  import { ERRORS, t } from './strings';

  let { client, offered }: { client: Client; offered: boolean } = $props();
  let asking = $state<'draw' | 'resign'>();

  const draw = (agree: boolean) => attempt(client.send({ t: 'draw', agree }), ERRORS);
  const resign = () => attempt(client.send({ t: 'resign' }), ERRORS);
  const onclose = () => (asking = undefined);
</script>

<div class="row spread">
  <button class="button quiet small" onclick={() => (offered ? draw(false) : (asking = 'draw'))}>
    {t(offered ? 'withdrawDraw' : 'offerDraw')}
  </button>
  <button class="button quiet small" onclick={() => (asking = 'resign')}>{t('resign')}</button>
</div>

{#if asking === 'draw'}
  <Confirm
    action={t('offerDraw')}
    warning={t('drawWarning')}
    onconfirm={() => draw(true)}
    {onclose}
  />
{:else if asking === 'resign'}
  <Confirm action={t('resign')} warning={t('resignWarning')} onconfirm={resign} {onclose} />
{/if}

<style>
  div {
    margin-top: auto;
  }
</style>
