<script lang="ts">
  import { t } from './strings';
</script>

{#each ['goal', 'steering', 'aiming', 'trouble'] as const as topic (topic)}
  <h2>{t(topic)}</h2>
  <p>{t(`${topic}Text`)}</p>
{/each}
