<script lang="ts"></script>

<svg viewBox="0 0 120 80">
  <g stroke="var(--outline)" stroke-width="1.6" stroke-linejoin="round" stroke-linecap="round">
    <path d="M12 17 44 11 76 17 108 11V65L76 71 44 65 12 71Z" fill="var(--ivory)" />
    <path d="M12 17 44 11 58 13.6Q52 26 42 30T30 46 12 54Z" fill="var(--blue)" />
    <path d="M42 30Q58 36 62 46T60 68M62 46Q84 48 108 34" fill="none" stroke-dasharray="1 4" />
    <path d="M17 33H37L33 39H21ZM27 30V19L35 30Z" fill="var(--ivory)" />
    <path d="M52 51Q64 34 78 32M71 27 79 32 73 39" fill="none" stroke-width="3" />
    <circle cx="45" cy="55" r="8" fill="var(--red)" />
    <circle cx="91" cy="29" r="8" fill="var(--gold)" />
    <circle cx="86" cy="56" r="3" fill="var(--outline)" />
  </g>
</svg>
