// The one tooltip that all figures share.

import { make } from "./dom.js";

const tip = document.body.appendChild(make("div", { className: "dl-tip", hidden: true }));

export function hideTip() {
  tip.hidden = true;
}

addEventListener("scroll", hideTip, true);
addEventListener("pointerdown", hideTip, true);

/**
 * Beside the pointer, on the side that has room. With no text it is hidden.
 * @param {MouseEvent} event
 * @param {string} text
 */
export function showTip(event, text) {
  tip.hidden = !text;
  if (!text) return;
  const { clientX, clientY } = event;
  tip.textContent = text;
  const x = clientX > innerWidth - 260 ? `${clientX - 14}px - 100%` : `${clientX + 14}px`;
  const y = clientY > innerHeight - 90 ? `${clientY - 14}px - 100%` : `${clientY + 14}px`;
  tip.style.transform = `translate(calc(${x}), calc(${y}))`;
}
