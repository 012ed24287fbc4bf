// Over a tree: find a variety, and zoom.

import { make, searchBox, setText } from "./dom.js";
import { shared } from "./shared.js";
import { counted } from "./words.js";

/**
 * @param {string} text
 * @param {string} ariaLabel
 * @param {() => void} onclick
 */
export function toolButton(text, ariaLabel, onclick) {
  return make("button", { type: "button", ariaLabel, title: ariaLabel, onclick }, text);
}

/**
 * How much more comes into sight. A mouse's wheel moves in far larger steps than a pinch does.
 * @param {WheelEvent} event
 */
export function pinchFactor({ deltaY }) {
  return Math.exp(Math.max(-50, Math.min(50, deltaY)) / 100);
}

function foundInWords() {
  if (shared.found < 0) return shared.sought.trim() && "No variety is named so.";
  const { number, start, end } = shared.cut.of[shared.found];
  const company = end - start > 1 ? `with ${counted(end - start - 1, "other")}` : "alone";
  return `${shared.tree.labels[shared.found]} is in cluster ${number}, ${company}.`;
}

/** @param {import("./tree_view.js").TreeView} view */
export function treeTools(view) {
  const input = searchBox("Find a variety");
  input.oninput = () => {
    shared.sought = input.value;
    view.showFound();
    shared.tell();
  };
  const answer = make("span", { className: "dl-small", role: "status" });
  const closer = toolButton("+", "Zoom in", () => view.zoomBy(0.5));
  const farther = toolButton("−", "Zoom out", () => view.zoomBy(2));
  const whole = toolButton("Fit", "Show the whole tree", () => view.zoomBy(Infinity));

  function follow() {
    if (input.value !== shared.sought) input.value = shared.sought;
    farther.disabled = whole.disabled = !view.zoomed;
    setText(answer, foundInWords() || (view.thinned ? "Zoom in for detail." : ""));
  }

  return { element: make("div", { className: "dl-tools" }, input, answer, closer, farther, whole), follow };
}
