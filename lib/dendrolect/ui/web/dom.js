// What the modules share for building their part of the page.

import { sync } from "./sync.js";

// Children that are strings go in as text, never as markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const icon = (name) => name && make("span", { className: "dl-icon", ariaHidden: "true", translate: false }, name);

export function button(label, onclick, { symbol, style = "" } = {}) {
  return make("button", { type: "button", className: `dl-button ${style}`, onclick }, icon(symbol), make("span", {}, label));
}

// A module's default export. `build` fills a new element once, and returns what to call with each new `data`.
export function component(build) {
  const updates = new WeakMap();
  return async (given) => {
    // The screen can arrive while its snapshot is still being unpacked.
    await sync.hasWork;
    const parent = given.parentElement;
    if (!updates.has(parent)) updates.set(parent, build(parent.appendChild(make("div")), given.data));
    updates.get(parent)?.(given.data, given);
  };
}
