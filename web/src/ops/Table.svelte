<script lang="ts">
  interface Props {
    title: string;
    heads: string[];
    /** A row's first cell names it, and no two are alike. */
    rows: string[][];
  }
  const { title, heads, rows }: Props = $props();
</script>

<section class="card">
  <h3>{title}</h3>
  {#if rows.length > 0}
    <table>
      <thead>
        <tr>
          {#each heads as head (head)}<th class="muted" scope="col">{head}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as [name, ...cells] (name)}
          <tr>
            <th scope="row"><code>{name}</code></th>
            {#each cells as cell, column (column)}<td>{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <p class="muted">None</p>
  {/if}
</section>

<style>
  section {
    padding: 0.7rem 0.9rem;
    overflow-x: auto;
    font-size: 0.85rem;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 0.15rem 0 0.15rem 0.8rem;
    font-weight: 400;
    text-align: right;
    white-space: nowrap;
  }
  th:first-child {
    padding-left: 0;
    text-align: left;
  }
  tbody tr {
    border-top: 1px solid var(--line);
  }
</style>
