/** For a button's `onmousedown`: a click leaves the cursor in the command box. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
