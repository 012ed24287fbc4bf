// Python makes a file from the work as it last drew it. So a click on a download waits for the acts before it.

import * as store from "./store.js";

export function markDownloaded(sync, id, snapshot) {
  return sync.inTurn(async () => {
    await store.relabel(id, { downloaded: store.stamp(snapshot) }).catch(() => (sync.blocked = true));
    await sync.listWork();
  });
}

export function holdDownloads(sync) {
  function clicked(event) {
    const button = event.target.closest?.("[data-testid=stDownloadButton] button");
    if (!button) return;
    sync.finishTyping();
    if (sync.settled) {
      if (button.closest("[class*=st-key-holds-project]")) markDownloaded(sync, sync.work.place.id, sync.work.snapshot);
      return;
    }
    event.stopPropagation();
    button.ariaBusy = "true";
    sync.watch(button, () => {
      if (!sync.settled) return;
      sync.watchers.delete(button);
      button.ariaBusy = null;
      button.click();
    });
  }
  addEventListener("click", clicked, true);
}
