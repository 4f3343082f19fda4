/** Makes elements, and changes a page to match them. No string is ever read as markup. */

export type Child = Node | string | number | boolean | null | undefined | readonly Child[];

type Listeners = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?:
    ((event: HTMLElementEventMap[Type]) => unknown) | false | null;
};
export type Attributes = Listeners & Record<string, unknown>;

const SVG = 'http://www.w3.org/2000/svg';
const SVG_TAGS =
  /^(svg|g|defs|use|path|circle|ellipse|line|polyline|polygon|rect|text|tspan|mask|clipPath|stop|(linear|radial)Gradient)$/;
/** Attributes for which "false" is a value, and not the same as leaving them out. */
const SPELT_OUT = /^(aria-.*|spellcheck|draggable|contenteditable)$/;

const listeners = new WeakMap<EventTarget, Map<string, (event: Event) => unknown>>();

function dispatch(this: EventTarget, event: Event): void {
  listeners.get(this)?.get(event.type)?.(event);
}

function setListeners(element: Element, byType = new Map<string, (event: Event) => unknown>()) {
  listeners.set(element, byType);
  for (const type of byType.keys()) element.addEventListener(type, dispatch);
}

function setAttribute(element: Element, name: string, value: string): void {
  // A strict content security policy refuses the attribute, but not the property.
  if (name === 'style') (element as HTMLElement).style.cssText = value;
  else element.setAttribute(name, value);
}

function nodesOf(children: readonly Child[]): Node[] {
  return children.flatMap((child): Node[] => {
    if (child === null || child === undefined || typeof child === 'boolean') return [];
    if (Array.isArray(child)) return nodesOf(child as Child[]);
    if (child instanceof DocumentFragment) return [...child.childNodes];
    return [child instanceof Node ? child : new Text(String(child as string | number))];
  });
}

/**
 * `h('button', { class: 'primary', disabled: !mine, onclick: roll }, 'Roll')`. An attribute or a
 * child that is false, null or undefined is left out, and lists of children are flattened.
 */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes | null,
  ...children: Child[]
): HTMLElementTagNameMap[Tag];
export function h(tag: string, attributes?: Attributes | null, ...children: Child[]): Element;
export function h(tag: string, attributes?: Attributes | null, ...children: Child[]): Element {
  const element = SVG_TAGS.test(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
  const byType = new Map<string, (event: Event) => unknown>();
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || (value === false && !SPELT_OUT.test(name)))
      continue;
    if (/^on/i.test(name)) {
      if (typeof value !== 'function') throw new TypeError(`${name} must be a function`);
      byType.set(name.slice(2).toLowerCase(), value as (event: Event) => unknown);
    } else {
      const bare = value === true && !SPELT_OUT.test(name);
      setAttribute(element, name, bare ? '' : String(value as string | number | boolean));
    }
  }
  setListeners(element, byType);
  element.append(...nodesOf(children));
  return element;
}

function kindOf(node: Node): string {
  const key = node instanceof Element ? node.getAttribute('key') : null;
  return key === null ? node.nodeName : `${node.nodeName} ${key}`;
}

/** What a person has typed or ticked is replaced only when the attribute itself changes. */
function resetControl(element: Element, name: string): void {
  if (element instanceof HTMLInputElement) {
    if (name === 'value') element.value = element.defaultValue;
    if (name === 'checked') element.checked = element.defaultChecked;
  } else if (element instanceof HTMLOptionElement && name === 'selected') {
    element.selected = element.defaultSelected;
  }
}

function update(node: Node, wanted: Node): void {
  if (!(node instanceof Element && wanted instanceof Element)) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === node.getAttribute(name) || (name === 'open' && value === null)) continue;
    if (value === null) node.removeAttribute(name);
    else setAttribute(node, name, value);
    resetControl(node, name);
  }
  setListeners(node, listeners.get(wanted));
  patch(node, [...wanted.childNodes]);
}

/**
 * Like `parent.replaceChildren(...children)`, but it keeps the elements that are there already, and
 * so the focus, typed text and a press that has begun. Elements are paired in order, by their tag and
 * their `key` attribute. A listener finds the element that is on the page in `event.currentTarget`.
 */
export function patch(parent: Element, ...children: Child[]): void {
  const spare = new Map<string, ChildNode[]>();
  for (const node of [...parent.childNodes].reverse()) {
    const alike = spare.get(kindOf(node));
    if (alike) alike.push(node);
    else spare.set(kindOf(node), [node]);
  }
  const nodes = nodesOf(children).map((wanted) => {
    const node = spare.get(kindOf(wanted))?.pop();
    if (node) update(node, wanted);
    return node ?? wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
