<script lang="ts">
  import CopyLink from '../../ui/CopyLink.svelte';
  import { translator } from '../../ui/i18n.svelte';
  import { roomPath } from '../route';
  import { common } from '../strings';

  const t = translator({
    how: {
      en: 'Tell your friends the code, or send them the link.',
      vi: 'Đọc mã này cho bạn bè, hoặc gửi đường dẫn bên dưới.',
    },
    link: { en: 'Invite link', vi: 'Đường dẫn mời' },
  });

  let { code }: { code: string } = $props();
</script>

<div class="stack">
  <p class="muted">{t('how')}</p>
  <p class="code" role="img" aria-label="{common('code')}: {[...code].join(' ')}">
    {#each code as letter, index (index)}<span>{letter}</span>{/each}
  </p>
  <CopyLink label={t('link')} url={location.origin + roomPath(code)} />
</div>

<style>
  .stack {
    align-items: center;
    max-width: 30rem;
    margin-inline: auto;
    text-align: center;
  }
  .code {
    display: flex;
    gap: 0.14em;
    margin-bottom: 0.15em;
    font: 800 clamp(1.8rem, 9vw, 2.8rem) / 1.3 var(--display);
  }
  span {
    width: 1.25em;
    padding-top: 0.1em;
    border: 2px solid var(--outline);
    border-radius: 0.26em;
    background: var(--ivory);
    box-shadow:
      inset 0 -0.1em 0 rgb(43 29 22 / 0.13),
      0 3px 0 var(--shade);
    color: var(--on-colour);
    rotate: -2.5deg;
  }
  span:nth-child(even) {
    rotate: 2deg;
  }
</style>
