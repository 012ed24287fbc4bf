// IPA letters that go into the grid's current cell, at the caret.

import { component, make } from "./dom.js";
import { editor } from "./grid_editor.js";

export default component((root, /** @type {{ groups: [name: string, letters: string[]][] }} */ { groups }) => {
  const hint = make("p", { className: "dl-small" }, "Click a cell, then a letter.");

  /** @param {string} letter */
  function key(letter) {
    const made = make("button", { type: "button" }, /\p{M}/u.test(letter) ? `◌${letter}` : letter);
    // The cell being edited must not lose the focus.
    made.onmousedown = (event) => event.preventDefault();
    made.onclick = () => hint.classList.toggle("urgent", !editor()?.insert(letter));
    return made;
  }

  root.className = "dl-palette";
  root.append(
    ...groups.map(([ariaLabel, letters]) => make("div", { role: "group", ariaLabel }, ...letters.map(key))),
    hint,
  );
});
