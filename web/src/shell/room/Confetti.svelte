<!-- Falls once through the nearest positioned box. -->
<script lang="ts">
  const TINTS = ['red', 'jade', 'blue', 'plum'];
  const pieces = Array.from({ length: 36 }, (_, index) => ({
    tint: TINTS[index % TINTS.length],
    left: `${Math.random() * 100}%`,
    delay: `${Math.random() * 1.2}s`,
  }));
</script>

{#each pieces as piece, index (index)}
  <i class="tint-{piece.tint}" style:left={piece.left} style:animation-delay={piece.delay}></i>
{/each}

<style>
  i {
    position: absolute;
    top: -1rem;
    width: 0.5rem;
    height: 0.8rem;
    border-radius: 2px;
    background: var(--tint);
    animation: fall 1.6s ease-in;
  }
  @keyframes fall {
    to {
      translate: 1rem 14rem;
      rotate: 540deg;
    }
  }
</style>
