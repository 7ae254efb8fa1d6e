// What a test can do with the page, as a reader would. `finish` leaves only the log in the document.

const log = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (node) => node.innerText.replace(/\s+/g, " ").trim();

/** Logs the text of each element that matches. */
function look(label, selector) {
  log.push(`${label}: ${all(selector).map(text).join(" | ")}`);
}

function click(selector, words = "") {
  all(selector).find((node) => text(node).includes(words)).click();
}

function press(...keys) {
  for (const key of keys) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

/** Logs the IR that is shown, which must fit in the window. */
function logIr() {
  for (const line of all("#ir .line:not(.removed)")) {
    log.push(`IR ${line.textContent.slice(line.firstChild.textContent.length)}`);
  }
}

function finish() {
  document.documentElement.replaceChildren(`\n${log.join("\n")}\n`);
}
