<script lang="ts"></script>

<svg viewBox="0 0 120 80">
  <rect x="12" y="16" width="72" height="54" rx="7" fill="var(--outline)" />
  <rect x="12" y="13" width="72" height="54" rx="7" fill="var(--ivory)" />
  <path d="M22 26h28M22 35h46M22 44h36M22 53l5 3.5-5 3.5M33 60h9" stroke-width="2.6" />
  <g transform="translate(91 44) rotate(7)">
    <path d="M-7-21a7 8 0 0 1 14 0" stroke-width="2.2" />
    <path d="M-13-13l6-8h14l6 8z" fill="var(--red)" />
    <path d="M-12-13h24l-2 29h-20z" fill="var(--gold)" />
    <path d="M0-6c6 7 6 14 0 14s-6-7 0-14z" fill="var(--ivory)" />
    <rect x="-14" y="16" width="28" height="7" rx="2.5" fill="var(--red)" />
  </g>
</svg>

<style>
  svg {
    fill: none;
    stroke: var(--outline);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.6;
  }
</style>
