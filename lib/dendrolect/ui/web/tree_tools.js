// Over a tree: find a variety, and zoom.

import { make } from "./dom.js";
import { counted, shared } from "./shared.js";

export function treeTools(view) {
  const label = "Find a variety";
  const input = make("input", { type: "search", placeholder: label, ariaLabel: label, autocomplete: "off", spellcheck: false });
  const answer = make("span", { className: "dl-small", role: "status" });
  input.oninput = () => {
    shared.sought = input.value;
    if (shared.found >= 0) view.bringIntoView(shared.found);
    shared.tell();
  };
  const zoomer = (text, ariaLabel, onclick) => make("button", { type: "button", ariaLabel, title: ariaLabel, onclick }, text);
  const closer = zoomer("+", "Zoom in", () => view.zoomBy(0.5));
  const [farther, whole] = [zoomer("−", "Zoom out", () => view.zoomBy(2)), zoomer("Fit", "Show the whole tree", () => view.zoomBy(Infinity))];
  const tools = make("div", { className: "dl-tools" }, input, answer, closer, farther, whole);
  tools.follow = () => {
    if (input.value !== shared.sought) input.value = shared.sought;
    farther.disabled = whole.disabled = !view.zoomed;
    const cluster = shared.cut.of[shared.found];
    const others = cluster && cluster.end - cluster.start - 1;
    const found = cluster && `${shared.tree.labels[shared.found]} is in cluster ${cluster.number}, ${others ? `with ${counted(others, "other")}` : "alone"}.`;
    const hint = view.thinned ? "Zoom in for detail." : "";
    const text = found || (input.value.trim() ? "No variety is named so." : hint);
    if (answer.textContent !== text) answer.textContent = text;
  };
  return tools;
}
