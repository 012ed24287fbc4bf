// The parts of the page that want to hear of a change, each for as long as its element is there.

export class Watchers {
  /** @type {Map<Element, () => void>} */
  listeners = new Map();

  tell() {
    for (const [element, listener] of this.listeners) {
      // A fault in one part of the page must not stop the others, nor the saving.
      try {
        if (element.isConnected) listener();
        else this.listeners.delete(element);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
