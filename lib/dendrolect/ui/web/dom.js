// What the modules share for building their part of the page.

import { sync } from "./sync.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Children that are strings go in as text, never as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} name one of the Material Symbols */
export function icon(name) {
  return make("span", { className: "dl-icon", ariaHidden: "true", translate: false }, name);
}

/**
 * @param {string} label
 * @param {((event: MouseEvent) => unknown) | null} onclick
 */
export function button(label, onclick, { symbol = "", style = "" } = {}) {
  return make(
    "button",
    { type: "button", className: `dl-button ${style}`, onclick },
    symbol && icon(symbol),
    make("span", {}, label),
  );
}

/**
 * A button that shows only its symbol.
 * @param {string} label
 * @param {string} symbol
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} style
 */
export function iconButton(label, symbol, onclick, style) {
  return Object.assign(button("", onclick, { symbol, style }), { ariaLabel: label, title: label });
}

/** @param {string} label */
export function searchBox(label) {
  return make("input", {
    type: "search",
    placeholder: label,
    ariaLabel: label,
    autocomplete: "off",
    spellcheck: false,
  });
}

/**
 * Text that is set again, though the same, would be laid out and read aloud again.
 * @param {Node} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes these the children, and moves none that is in its place, since that would take its focus and its click.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * The element that an event is for.
 * @param {Event} event
 */
export function targetOf({ target }) {
  // One in the grid's frame is no instance of this window's Element.
  return target && "closest" in target ? /** @type {HTMLElement} */ (target) : document.body;
}

/**
 * Whether the key is for an input method. Safari sends its confirming Enter after the composition has ended.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/**
 * 1 for the arrow down, -1 for the arrow up, and else 0.
 * @param {KeyboardEvent} event
 */
export function arrowStep({ key }) {
  return Number(key === "ArrowDown") - Number(key === "ArrowUp");
}

/**
 * Lets the arrow keys go round a menu's buttons.
 * @param {HTMLElement} menu
 * @param {KeyboardEvent} event
 */
export function moveInMenu(menu, event) {
  if (!arrowStep(event)) return;
  event.preventDefault();
  /** @type {HTMLElement[]} */
  const entries = [...menu.querySelectorAll("button")];
  entries.at((entries.indexOf(targetOf(event)) + arrowStep(event)) % entries.length)?.focus();
}

/**
 * Gives a function that says whether its value is another than at the call before, compared as JSON.
 * @returns {(value: unknown) => boolean}
 */
export function changeDetector() {
  let last = "";
  return (value) => {
    const before = last;
    last = JSON.stringify([value]);
    return last !== before;
  };
}

/**
 * A module's default export. `build` fills a new element once, and returns what to call with each new `data`.
 * @template Data
 * @param {(root: HTMLElement, data: Data) => ((data: Data) => void) | void} build
 * @returns {(given: { parentElement: HTMLElement, data: Data }) => Promise<void>}
 */
export function component(build) {
  /** @type {WeakMap<Element, ((data: Data) => void) | void>} */
  const updates = new WeakMap();
  return async ({ parentElement, data }) => {
    // The screen can arrive while its snapshot is still being unpacked.
    await sync.hasWork;
    if (!updates.has(parentElement)) updates.set(parentElement, build(parentElement.appendChild(make("div")), data));
    updates.get(parentElement)?.(data);
  };
}
