// The acts that Python has not confirmed yet, and which of them are due to be sent.

/** @import { Act, NumberedAct } from "./types.js" */

// Every rerun sends the last delivery along, so one with more characters than this is followed by an empty one.
const HEAVY = 20_000;

export class Outbox {
  /** @type {NumberedAct[]} */
  acts = [];
  // The number of the last act.
  count = 0;
  lastDelivery = { summary: "", number: 0, isHeavy: false };

  /** @param {Act} act */
  add(act) {
    this.count++;
    this.acts.push({ ...act, number: this.count });
  }

  /** @param {number} done the number of the last act that was carried out */
  confirm(done) {
    this.acts = this.acts.filter((act) => act.number > done);
  }

  /**
   * A new session of the server has seen no act, and needs these before those that are waiting.
   * @param {Act[]} first
   */
  beginAnew(first) {
    const waiting = this.acts;
    this.acts = [];
    for (const act of [...first, ...waiting]) this.add(act);
  }

  /**
   * The acts to send now, or null if there is nothing new to say.
   * @param {string | null} saved the version of the work that is stored, which Python waits for before it opens other work
   * @param {boolean} again whether the last delivery may have been lost
   */
  due(saved, again) {
    const before = this.lastDelivery;
    if (!this.acts.length && !before.isHeavy) return null;
    // An opening waits until all before it is kept, since it may read just that from the store.
    const next = this.acts.findIndex((act, at) => at > 0 && act.kind === "open");
    const acts = this.acts.slice(0, next < 0 ? undefined : next);
    const opens = acts[0]?.kind === "open";
    const number = acts.at(-1)?.number ?? 0;
    const summary = `${number} ${opens ? saved : ""}`;
    const wasSent = summary === before.summary || (acts.length > 0 && !opens && number <= before.number);
    if (wasSent && !again) return null;
    const isHeavy = acts.some((act) => String(act.snapshot?.grid ?? act.value).length > HEAVY);
    this.lastDelivery = { summary, number, isHeavy };
    return acts;
  }
}
