<!-- Radio buttons drawn as a row of keys. -->
<script lang="ts" generics="Value">
  interface Props {
    legend: string;
    choices: readonly { value: Value; label: string }[];
    value: Value;
  }
  let { legend, choices, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<fieldset>
  <legend class="label">{legend}</legend>
  <div>
    {#each choices as choice (choice.value)}
      <label>
        <input type="radio" {name} value={choice.value} bind:group={value} />
        {choice.label}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    padding: 0;
    border: 0;
  }
  legend {
    margin-bottom: 0.35rem;
    padding: 0;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem;
    padding: 0.25rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  label {
    position: relative;
    flex: 1 0 auto;
    padding: 0.45rem 0.6rem;
    border: 2px solid transparent;
    border-radius: calc(var(--radius) - 0.2rem);
    font-weight: 600;
    text-align: center;
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--outline);
    background: var(--gold);
    color: var(--on-colour);
  }
  label:has(:focus-visible) {
    outline: var(--focus);
    outline-offset: 2px;
  }
</style>
