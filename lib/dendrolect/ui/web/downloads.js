// Python makes a file from the work as it last drew it. So a click on a download waits for the acts before it.

import * as store from "./store.js";
import { downloadButtonAt } from "./streamlit.js";

/** @import { Sync } from "./sync.js" */

/**
 * @param {Sync} sync
 * @param {string} id
 * @param {import("./types.js").Snapshot} snapshot
 */
export function markDownloaded(sync, id, snapshot) {
  sync.inTurn(async () => {
    await store.relabel(id, { downloaded: store.stamp(snapshot) }).catch(() => null);
    await sync.listWork();
  });
}

/** @param {Sync} sync */
export function holdDownloads(sync) {
  /** @param {MouseEvent} event */
  function clicked(event) {
    const button = event.target instanceof Element && downloadButtonAt(event.target);
    if (!button) return;
    sync.finishTyping();
    if (sync.settled) {
      const { place, snapshot } = sync.openWork;
      if (button.closest("[class*=st-key-holds-project]")) markDownloaded(sync, place.id, snapshot);
      return;
    }
    event.stopPropagation();
    button.ariaBusy = "true";
    sync.watch(button, () => {
      if (!sync.settled) return;
      sync.watchers.listeners.delete(button);
      button.ariaBusy = null;
      button.click();
    });
  }
  addEventListener("click", clicked, true);
}
