// What the browser has to say about the keeping of work, and about what an act did out of sight. It is on every screen.

import { button, changeDetector, component, iconButton, make } from "./dom.js";
import { serverIsAway } from "./streamlit.js";
import { sync } from "./sync.js";
import { noteDismissed, wasDismissed } from "./tab.js";

const USUAL_HOST = "localhost:8501";
const WARNINGS = ["copy", "deleted", "result"];
const { keeper } = sync;

export const PER_ADDRESS = `A browser keeps work per address, and this is ${location.host}.`;

// Streamlit moves to the next port when its own is busy, and the work then seems to be gone.
const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
if (isLocal && location.host !== USUAL_HOST && !keeper.labels.length && !wasDismissed("address")) {
  keeper.notes.set(
    "address",
    `${PER_ADDRESS} If you worked at ${USUAL_HOST} or another port, that work is still there.`,
  );
}

function failure() {
  const failed = [...keeper.unsaved.values()];
  if (failed.some(({ full }) => full)) {
    const titles = failed.map(({ snapshot }) => `“${snapshot.title}”`).join(", ");
    return `This browser's storage is full, so the last changes to ${titles} are not kept. Download the project, or delete other work on Grid, under My work.`;
  }
  return failed.length || keeper.blocked
    ? "This browser cannot keep your work, so a reload would lose it. Download the project."
    : "";
}

// It floats, so that the grid does not shift under the next click, and so that it lies over Streamlit's dialog.
const floating = document.body.appendChild(make("div", { className: "dl-remark", role: "status", hidden: true }));
const floatingHasChanged = changeDetector();

/** @param {import("./types.js").Act} act */
function answer(act) {
  sync.finishTyping();
  sync.post({ ...act, work: sync.openWork.key });
  floating.hidden = true;
}

function showFloating() {
  const [isAway, remark] = [serverIsAway(), sync.work?.remark];
  if (!floatingHasChanged(isAway || remark)) return;
  floating.hidden = !isAway && !remark;
  if (isAway) {
    const where = failure() ? "as long as you leave this page open" : "in this browser";
    floating.replaceChildren(
      `The server is away. What you have typed is safe ${where}, and goes on when the server is back.`,
    );
  } else if (remark) {
    const { text, edit, undos } = remark;
    const undo = button(undos > 1 ? `Undo ${undos} edits` : "Undo", () => answer({ kind: "undo", edit }), {
      style: "quiet link",
    });
    const close = iconButton("Close", "close", () => answer({ kind: "dismiss" }), "quiet");
    floating.replaceChildren(make("span", {}, text), undos ? undo : "", close);
  }
}

sync.watch(floating, showFloating);
setInterval(showFloating, 500);

/** @param {[string, string]} note its topic and its text */
function noteElement([topic, text]) {
  function dismiss() {
    keeper.notes.delete(topic);
    noteDismissed(topic);
    sync.watchers.tell();
  }
  const className = WARNINGS.includes(topic) ? "dl-note dl-warning" : "dl-note";
  return make(
    "div",
    { className, role: "status" },
    make("span", {}, text),
    button("Dismiss", dismiss, { style: "quiet" }),
  );
}

export default component((root) => {
  const hasChanged = changeDetector();
  root.className = "dl-notes";
  sync.watch(root, () => {
    const [notes, urgent] = [[...keeper.notes], failure()];
    if (!hasChanged([notes, urgent])) return;
    root.replaceChildren(...notes.map(noteElement));
    if (urgent) root.prepend(make("div", { className: "dl-note dl-warning", role: "alert" }, urgent));
  });
});
