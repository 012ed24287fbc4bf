// Keeps snapshots in the store, and knows what the user must be told about that.

import * as store from "./store.js";

/** @import { Label, Outcome, Place, Snapshot } from "./types.js" */
/** @typedef {{ key: string, place: Place, snapshot: Snapshot }} Placed */

export class Keeper {
  /** @type {Label[]} */
  labels = [];
  // Whether the store cannot be read at all.
  blocked = false;
  /**
   * Work that the store refused, by id. It lasts as long as this page.
   * @type {Map<string, Placed & { full: boolean }>}
   */
  unsaved = new Map();
  /**
   * What the user should be told, by topic.
   * @type {Map<string, string>}
   */
  notes = new Map();
  hasAskedToPersist = false;
  // The key of the work whose changed result was told of.
  toldOfChange = "";

  /** @param {string} id */
  label(id) {
    return this.labels.find((label) => label.id === id);
  }

  /** @param {Placed} work */
  isStored({ place, snapshot }) {
    return String(place.stamps) === store.stamp(snapshot) && !this.unsaved.has(place.id);
  }

  /**
   * The snapshot gets the title that the store has given it.
   * @param {Placed} work
   */
  async keep({ key, place, snapshot }) {
    this.unsaved.delete(place.id);
    try {
      const { title, copied } = await store.save(place, snapshot);
      if (copied) {
        this.notes.set(
          "copy",
          `Another tab has changed “${snapshot.title}”, so your changes here are kept as a copy: “${title}”.`,
        );
      }
      snapshot.title = title;
      place.stamps = [store.stamp(snapshot)];
      // Else the browser may delete the store when the disk runs short.
      if (!this.hasAskedToPersist) navigator.storage?.persist?.().catch(() => false);
      this.hasAskedToPersist = true;
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.unsaved.set(place.id, { key, place, snapshot, full });
    }
  }

  /**
   * The result is known only after the snapshot has gone. It is stored with the work, but is no change to it.
   * @param {Placed} work
   * @param {Outcome} outcome
   */
  async keepResult(work, { result, change }) {
    if (change && this.toldOfChange !== work.key) {
      this.notes.set("result", change);
      this.toldOfChange = work.key;
    }
    work.snapshot.result = result;
    const label = this.label(work.place.id);
    if (!label || (label.result ?? null) === result || !this.isStored(work)) return;
    await store.relabel(label.id, { result }).catch(() => null);
    label.result = result;
  }

  /**
   * @param {string} id
   * @returns {Promise<Snapshot | null>}
   */
  async read(id) {
    return this.unsaved.get(id)?.snapshot ?? (await store.read(id).catch(() => null));
  }

  /** @param {Placed | null} open the work on screen, if it is one to keep */
  async list(open) {
    try {
      this.labels = await store.list();
      this.blocked = false;
    } catch {
      this.blocked = true;
    }
    if (open && !this.blocked && this.isStored(open) && !this.label(open.place.id)) {
      this.notes.set(
        "deleted",
        `“${open.snapshot.title}” was deleted in another tab. If you change it here, it is kept again.`,
      );
    } else {
      this.notes.delete("deleted");
    }
  }
}
