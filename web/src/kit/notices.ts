/** What is said over the page: a refusal for a moment, a fault until it is dismissed. */
import { h, patch } from './dom.js';
import { t } from './strings.js';

const SHOWN_MS = 5000;

export function faultCard(title: string, problem: unknown, dismiss?: () => void): HTMLElement {
  return h(
    'div',
    { key: 'fault', class: 'parlor-card parlor-fault', role: 'alert' },
    h(
      'header',
      null,
      h('b', null, title),
      dismiss && h('button', { class: 'parlor-quiet', onclick: dismiss }, t('dismiss')),
    ),
    typeof problem === 'string' && h('pre', null, problem),
  );
}

export class Notices {
  readonly faults = h('div', { class: 'parlor-stack parlor-faults' });
  readonly connection = h('p', { class: 'parlor-connection', role: 'status' });
  readonly toasts = h('div', { class: 'parlor-toasts', role: 'alert' });
  private hiding: ReturnType<typeof setTimeout> | undefined;

  toast(text: string): void {
    this.toasts.replaceChildren(h('p', null, text));
    clearTimeout(this.hiding);
    this.hiding = setTimeout(() => this.clearToast(), SHOWN_MS);
  }

  clearToast(): void {
    this.toasts.replaceChildren();
  }

  fault(title: string, problem: unknown): void {
    patch(
      this.faults,
      faultCard(title, problem, () => patch(this.faults)),
    );
  }
}
