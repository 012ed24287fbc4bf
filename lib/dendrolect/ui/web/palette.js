// IPA letters that go into the grid's current cell, at the caret.
export default function ({ data, parentElement }) {
  if (parentElement.querySelector("button")) return;
  const hint = document.createElement("p");
  hint.textContent = "Click a cell, then a letter.";
  for (const [group, letters] of Object.entries(data)) {
    const row = document.createElement("div");
    row.role = "group";
    row.ariaLabel = group;
    for (const letter of letters) {
      const button = row.appendChild(document.createElement("button"));
      button.textContent = /\p{M}/u.test(letter) ? `◌${letter}` : letter;
      // The cell being edited must not lose the focus.
      button.onmousedown = (event) => event.preventDefault();
      button.onclick = () => hint.classList.toggle("urgent", !window.dendrolect.sheet?.insert(letter));
    }
    parentElement.append(row);
  }
  parentElement.append(hint);
}
