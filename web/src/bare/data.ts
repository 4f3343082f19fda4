/** Any JSON value, laid out to be read. */
import { type Child, h } from '../kit';

const isNested = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;

const isRow = (value: unknown): value is unknown[] => Array.isArray(value) && !value.some(isNested);

function plain(value: unknown): HTMLElement {
  const isText = typeof value === 'string' && value.trim() !== '';
  return isText ? h('bdi', null, value) : h('code', null, JSON.stringify(value));
}

export function data(value: unknown): Child {
  if (!isNested(value)) return plain(value);
  if (isRow(value))
    return h(
      'ol',
      { class: 'row' },
      value.map((item) => h('li', null, plain(item))),
    );
  if (Array.isArray(value))
    return h(
      'ol',
      { class: 'rows' },
      value.map((item) => h('li', null, data(item))),
    );
  // Lua gives a table's keys in no fixed order, and lines that jump about cannot be read.
  const members = Object.entries(value).sort(([a], [b]) =>
    a.localeCompare(b, 'en', { numeric: true }),
  );
  return h(
    'dl',
    null,
    members.map(([key, item]) => h('div', null, h('dt', null, key), h('dd', null, data(item)))),
  );
}
