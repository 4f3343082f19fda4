const CONTROLS = 'button, input, select, textarea, a[href], [tabindex]';

/**
 * Runs `draw`. If that replaces the control that has the focus, the control that is now in its
 * place gets it, so that a page that draws afresh for each view can still be played by keyboard.
 */
export function keepingFocus(area: HTMLElement, draw: () => void): void {
  const controls = () => [...area.querySelectorAll<HTMLElement>(CONTROLS)];
  const focused = document.activeElement;
  const place = controls().findIndex((control) => control === focused);
  draw();
  if (place < 0 || document.activeElement !== document.body) return;
  const successor = controls()[place];
  if (successor?.tagName === focused?.tagName) successor?.focus({ preventScroll: true });
}
