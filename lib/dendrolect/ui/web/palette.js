// IPA letters that go into the grid's current cell, at the caret.

import { component, make } from "./dom.js";
import { editor } from "./grid_editor.js";

export default component((root, { groups }) => {
  const hint = make("p", { className: "dl-small" }, "Click a cell, then a letter.");
  const key = (letter) =>
    make(
      "button",
      // The cell being edited must not lose the focus.
      { onmousedown: (event) => event.preventDefault(), onclick: () => hint.classList.toggle("urgent", !editor()?.insert(letter)) },
      /\p{M}/u.test(letter) ? `◌${letter}` : letter,
    );
  root.className = "dl-palette";
  root.append(...groups.map(([ariaLabel, letters]) => make("div", { role: "group", ariaLabel }, ...letters.map(key))), hint);
});
