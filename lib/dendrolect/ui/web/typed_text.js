// A text field whose text counts once it is confirmed, left, or about to be lost.

import { isComposing, make } from "./dom.js";
import { sync } from "./sync.js";

/** @import { Act } from "./types.js" */

export class TypedText {
  /**
   * The act that held when typing began. The text goes to that, whatever is drawn meanwhile.
   * @type {Act | null}
   */
  act = null;
  // The work's own value.
  shown = "";

  /**
   * @param {Partial<HTMLInputElement>} properties
   * @param {() => Act} currentAct
   * @param {(act: Act) => void} post
   */
  constructor(properties, currentAct, post) {
    this.post = post;
    this.input = make("input", { autocomplete: "off", spellcheck: false, ...properties });
    this.input.oninput = () => {
      this.act ??= currentAct();
    };
    this.input.onblur = () => this.commit();
    this.input.onkeydown = (event) => {
      if (isComposing(event)) return;
      if (event.key === "Enter") this.commit();
      if (event.key === "Escape") this.replaceWith(this.shown);
    };
    sync.typing.set(this.input, () => this.commit());
  }

  commit() {
    const { act } = this;
    this.act = null;
    if (act) this.post({ ...act, value: this.input.value });
  }

  /**
   * Drops what was typed.
   * @param {string} text
   */
  replaceWith(text) {
    this.act = null;
    this.input.value = text;
  }

  /** @param {string} value */
  show(value) {
    const { input } = this;
    this.shown = value;
    if (this.act || input.value === value) return;
    // Someone who is about to type over the old value must not find themselves typing after the new one.
    const wasSelected =
      input.matches(":focus") && input.selectionStart === 0 && input.selectionEnd === input.value.length;
    input.value = value;
    if (wasSelected) input.select();
  }
}
