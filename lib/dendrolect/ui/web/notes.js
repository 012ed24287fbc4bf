// What the browser has to say about the keeping of work. It stands on every screen.

import { button, component, make } from "./dom.js";
import { sync } from "./sync.js";
import { noteDismissed, wasDismissed } from "./tab.js";

const USUAL_HOST = "localhost:8501";

export const perAddress = () => `A browser keeps work per address, and this is ${location.host}.`;

// Streamlit moves to the next port when its own is busy, and the work then seems to be gone.
if (["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && location.host !== USUAL_HOST && !sync.labels.length && !wasDismissed("address")) {
  sync.notes.set("address", `${perAddress()} If you worked at ${USUAL_HOST} or another port, that work is still there.`);
}

function warning() {
  const failed = [...sync.unsaved.values()];
  if (failed.some(({ full }) => full)) {
    const titles = failed.map(({ snapshot }) => `“${snapshot.title}”`).join(", ");
    return `This browser's storage is full, so the last changes to ${titles} are not kept. Download the project, or delete other work on Grid, under My work.`;
  }
  return failed.length || sync.blocked ? "This browser cannot keep your work, so a reload would lose it. Download the project." : "";
}

// What an act did out of sight. It floats, so that the grid does not shift under the next click.
const remark = document.body.appendChild(make("div", { className: "dl-remark", role: "status", hidden: true }));
let remarked;

function showRemark() {
  const said = sync.work.remark;
  const text = JSON.stringify(said);
  if (text === remarked) return;
  remarked = text;
  remark.hidden = !said;
  if (!said) return;
  const post = (act) => () => {
    sync.finishTyping();
    sync.post({ work: sync.work.key, ...act });
    remark.hidden = true;
  };
  const undo = said.undos > 0 && button(said.undos > 1 ? `Undo ${said.undos} edits` : "Undo", post({ kind: "undo", edit: said.edit }), { style: "quiet link" });
  const close = Object.assign(button("", post({ kind: "dismiss" }), { symbol: "close", style: "quiet" }), { ariaLabel: "Close" });
  remark.replaceChildren(make("span", {}, said.text), undo || "", close);
}

sync.watch(remark, () => sync.work && showRemark());

export default component((root) => {
  let shown;
  root.className = "dl-notes";
  sync.watch(root, () => {
    const [notes, urgent] = [[...sync.notes], warning()];
    if (shown === (shown = JSON.stringify([notes, urgent]))) return;
    const dismiss = (topic) => button("Dismiss", () => (sync.notes.delete(topic), noteDismissed(topic), sync.tell()), { style: "quiet" });
    root.replaceChildren(
      ...(urgent ? [make("div", { className: "dl-note dl-warning", role: "alert" }, urgent)] : []),
      ...notes.map(([topic, text]) =>
        make("div", { className: `dl-note ${["copy", "deleted", "result"].includes(topic) ? "dl-warning" : ""}`, role: "status" }, make("span", {}, text), dismiss(topic)),
      ),
    );
  });
});
