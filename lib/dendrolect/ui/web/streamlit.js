// All that our scripts take from Streamlit beyond its documented API. tests/browser/test_insides.py checks each.

const DOWNLOAD_BUTTON = "[data-testid=stDownloadButton] button";
const DATA_EDITOR = "[data-testid=stDataFrame]";

/** @param {"notRunning" | "rerunRequested"} state */
export function scriptIs(state) {
  return Boolean(document.querySelector(`[data-test-script-state=${state}]`));
}

export function serverIsAway() {
  return Boolean(document.querySelector("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])"));
}

/**
 * @param {Element} element
 * @returns {HTMLButtonElement | null}
 */
export function downloadButtonAt(element) {
  return element.closest(DOWNLOAD_BUTTON);
}

/** @param {Element} element */
export function isInDataEditor(element) {
  return Boolean(element.closest(DATA_EDITOR));
}

/**
 * The element with this key, unless a folded panel hides it.
 * @param {string} key
 */
export function inOpenPanel(key) {
  return document.querySelector(`details[open] .st-key-${key}`);
}

// Streamlit makes a step of history of each change to the address. Back is to leave the screen, not to undo a cut.
export function keepAddressesOutOfHistory() {
  const push = history.pushState.bind(history);
  history.pushState = (state, _, url) => {
    if (new URL(url ?? "", location.href).pathname === location.pathname) history.replaceState(state, "", url);
    else push(state, "", url);
  };
}

/**
 * Gives the column that this stands in so many pixels, as far as the page has them. The next may then move below it.
 * @param {Element} element
 * @param {number} width
 */
export function widenColumn(element, width) {
  const column = /** @type {HTMLElement | null} */ (element.closest("[data-testid=stColumn]"));
  if (column) column.style.minWidth = width ? `min(100%, ${width}px)` : "";
}
