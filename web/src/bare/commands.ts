/** A form for each command. The rules do not declare their fields, so the player names them. */
import { type Child, type Room, h } from '../kit';
import { t } from './strings';

const FIELDS_MAX = 16;
const fieldCounts = new Map<string, number>();

function parseValue(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

function readFields(form: HTMLFormElement): object {
  const typed = new FormData(form);
  const values = typed.getAll('value') as string[];
  const fields = (typed.getAll('field') as string[]).map(
    (field, index) => [field.trim(), parseValue(values[index] ?? '')] as const,
  );
  return Object.fromEntries(fields.filter(([field]) => field !== ''));
}

function box(name: 'field' | 'value'): HTMLElement {
  const verbatim = { autocapitalize: 'off', autocomplete: 'off', spellcheck: false };
  return h('input', { name, 'aria-label': t(name), placeholder: t(name), ...verbatim });
}

function commandForm(name: string, room: Room): HTMLElement {
  const count = fieldCounts.get(name) ?? 1;
  const onsubmit = (event: Event) => {
    event.preventDefault();
    void room.send(name, readFields(event.currentTarget as HTMLFormElement));
  };
  const addField = () => {
    fieldCounts.set(name, count + 1);
    room.redraw();
  };
  return h(
    'form',
    { key: name, class: 'command', 'aria-label': name, onsubmit },
    Array.from({ length: count }, () => [box('field'), box('value')]),
    count < FIELDS_MAX &&
      h(
        'button',
        { key: 'add', type: 'button', class: 'parlor-quiet', onclick: addField },
        t('addField'),
      ),
    h('button', { class: 'primary' }, t('send', { name })),
  );
}

export function commandForms(names: string[], room: Room): Child {
  return [
    names.toSorted().map((name) => commandForm(name, room)),
    h('small', { class: 'parlor-muted' }, t('values')),
  ];
}
