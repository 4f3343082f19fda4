<script lang="ts"></script>

<svg
  viewBox="0 0 120 80"
  fill="none"
  stroke="var(--on-colour)"
  stroke-width="2.5"
  stroke-linecap="round"
  stroke-linejoin="round"
  aria-hidden="true"
>
  <path d="M60 8v64" stroke-dasharray="5 7" opacity="0.35" />
  <path d="M29 46 49 68l27-31" stroke-dasharray="0.1 6" />
  <rect x="14" y="29" width="10" height="34" rx="4" fill="var(--red)" />
  <rect x="96" y="10" width="10" height="34" rx="4" fill="var(--ivory)" />
  <circle cx="82" cy="30" r="6.5" fill="var(--gold)" />
</svg>
