// The three panes, and what the reader has chosen in them.

const MOST_MESSAGES = 200;

const $ = (id) => document.getElementById(id);
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const parts = JSON.parse($("data").textContent).map((data) => new Part(data));
let part, stage, lines;
/** The buttons of the stages, by their numbers. */
let buttons;
/**
 * Null, or `source` (the numbers of source lines) with either `hits` (the origins that stand for
 * them) or an op's `row`, with the symbols that it has `defined` and `used`.
 */
let choice = null;

const source = new List($("source"), drawSourceLine, (index) => {
  source.cursor = index;
  chooseSource(new Set([part.firstLine + index]));
});
const ir = new List($("ir"), drawIrLine, chooseOp);

// Lines

function gutter(number, most, sign = "") {
  return element("span", "gutter", `${String(number).padStart(String(most).length)} ${sign}`);
}

function drawSourceLine(index) {
  const number = part.firstLine + index, mark = choice?.source.has(number) ? "marked" : "";
  const text = coloured(part.lines[index].replace(/\r$/, ""));
  return element("div", `line ${mark}`, gutter(number, part.firstLine + source.count), ...text);
}

/** How a line of the IR relates to the choice. */
function markOf({ row, change }) {
  if (!choice?.row) return choice?.hits[row.origin] ? "marked" : "";
  if (row === choice.row) return "chosen";
  // An op that the pass removed has its uses in the IR before the pass.
  if (choice.row.removed === stage ? row.added === stage : change === "removed") return "";
  if (uses(row).some((symbol) => choice.defined.has(symbol))) return "use";
  return definitions(row).some((symbol) => choice.used.has(symbol)) ? "operand" : "";
}

function drawIrLine(index) {
  const line = lines[index], { row, names, change = "", number = "" } = line, mark = markOf(line);
  const sign = { added: "+", removed: "−", "": " " }[change];
  const node = element("div", `line ${change} ${mark}`, gutter(number, lines.length, sign));
  let opName = row.kind && /^(.*?)([A-Za-z_][\w.$]*|"[^"]*")(.*)$/s;
  row.pieces.forEach((piece, position) => {
    const [, before, name, after] = (opName && piece.match(opName)) ?? [];
    if (name) {
      node.append(before, element("span", "op", name));
      opName = null;
    }
    node.append(...coloured(after ?? piece));
    if (position === row.names.length) return;
    const symbol = row.names[position] >> 1;
    const isLinked = mark === "use" ? choice.defined.has(symbol) : mark === "operand" && choice.used.has(symbol);
    node.append(element("span", isLinked ? "value linked" : "value", names[symbol]));
  });
  return node;
}

// Choices

function chooseSource(numbers) {
  choice = { source: numbers, hits: part.originsIn(numbers) };
  ir.cursor = -1;
  ir.reveal(lines.findIndex((line) => line.number && markOf(line)));
  showChoice();
}

function chooseOp(index) {
  const { row } = lines[index];
  const [defined, used] = [new Set(definitions(row)), new Set(uses(row))];
  choice = { source: part.sourceOf(row.origin), row, defined, used };
  ir.cursor = index;
  revealSource(choice.source);
  showChoice();
}

function revealSource(numbers) {
  source.cursor = -1;
  source.reveal(part.lines.findIndex((_, index) => numbers.has(part.firstLine + index)));
}

function describeLines(numbers) {
  const shown = [...numbers].sort((a, b) => a - b).slice(0, 8).join(", ");
  if (!numbers.size) return "no line of the source";
  return `source line${numbers.size > 1 ? "s" : ""} ${shown}${numbers.size > 8 ? ", …" : ""}`;
}

function showChoice() {
  const counts = part.history && choice?.hits && part.countOps(choice.hits), marks = choice ? lines.map(markOf) : [];
  const tally = (mark) => marks.filter((it) => it === mark).length;
  buttons.forEach((button, number) => {
    const badge = button.querySelector(".marked");
    [badge.hidden, badge.textContent] = [!counts, counts?.[number]];
  });
  const status = [];
  if (!part.history) {
    status.push("No pass has run. Mend the input, and run the command again.");
  } else if (choice?.row) {
    const [name, summary] = choice.row.kind ?? ["This line"];
    status.push(
      element("span", "chosen", element("b", "", name), summary ? `: ${summary}` : ""),
      element("span", "marked", `comes from ${describeLines(choice.source)}`),
    );
    if (choice.used.size) status.push(element("span", "operand", `uses values from ${plural(tally("operand"), "line")}`));
    if (choice.defined.size) status.push(element("span", "use", `is used on ${plural(tally("use"), "line")}`));
  } else if (choice) {
    const text = `${plural(counts[stage], "op")} from ${describeLines(choice.source)}`;
    status.push(element("span", "marked", text), "The number beside each pass says how many there are after it.");
  } else {
    status.push("Start here: click a line of the source, then go down the passes to see what becomes of it.");
  }
  $("status").replaceChildren(...status);
  $("next-mark").disabled = !marks.some(Boolean);
  source.draw();
  ir.draw();
}

/** Goes to the next line that passes `test`, from the end round to the start. */
function goToNext(test) {
  const from = ir.cursor < 0 ? ir.top() - 1 : ir.cursor;
  for (let step = 1; step <= lines.length; step++) {
    const index = (from + step) % lines.length;
    if (!test(lines[index], index)) continue;
    ir.cursor = index;
    ir.reveal(index);
    ir.draw();
    return true;
  }
  return false;
}

// Stages

const nameOf = (number) => part.stages[number].pass ?? (number ? "Output" : "Input");
const isFolded = (it) => it.pass && !it.changed && !it.failed && !it.messages.length;

/** A button that marks the source lines of an origin. */
function originButton(className, origin, ...children) {
  const button = element("button", className, ...children);
  button.onclick = () => {
    revealSource(part.sourceOf(origin));
    chooseSource(part.sourceOf(origin));
  };
  return button;
}

function showMessages(messages) {
  const errorsFirst = messages.toSorted((a, b) => b.isError - a.isError), rest = messages.length - MOST_MESSAGES;
  const button = ({ text, origin, isError }) =>
    originButton(isError ? "error" : "", origin, text.slice(0, 10 * LONGEST_TEXT).trimEnd());
  $("messages").replaceChildren(...errorsFirst.slice(0, MOST_MESSAGES).map(button));
  if (rest > 0) $("messages").append(element("p", "faint", `… and ${plural(rest, "more message")}`));
}

function showAbout(it) {
  const about = $("about"), add = (...parts) => about.appendChild(element(...parts));
  about.replaceChildren();
  about.hidden = !it.pass;
  if (!it.pass) return;
  add("p", "", element("b", "", it.pass), it.summary ? `: ${it.summary}` : "");
  if (it.anchors.length) add("p", "faint", `Ran on ${plural(it.runs, `'${it.anchors.at(-1)}' op`)}.`);
  if (it.inner.length) add("p", "faint", `Ran these passes: ${it.inner.join(", ")}.`);
  if (it.patterns.length) add("h3", "", "Patterns that fired ", element("span", "faint", "(click one to mark where)"));
  // Those with a name come before folds and conversions.
  const rank = ([what]) => Number(!what.startsWith("pattern"));
  for (const [what, count, origin] of it.patterns.toSorted((a, b) => rank(a) - rank(b) || b[1] - a[1])) {
    about.append(originButton("", origin, element("span", "faint", `${count}× `.padStart(4, "\xa0")), what));
  }
}

function showStage(number) {
  stage = number;
  const it = part.stages[stage];
  lines = part.linesAt(stage, $("diff").checked);
  buttons.forEach((button, other) => {
    // Tab passes the list in one step, and the arrows move within it.
    Object.assign(button, { ariaCurrent: other === stage, tabIndex: other === stage ? 0 : -1 });
  });
  buttons[stage].scrollIntoView({ block: "nearest" });
  const title = it.pass ? `IR ${it.failed ? "as left by" : "after"} ${it.pass}` : stage ? "Final IR" : "IR before any pass";
  $("ir-title").textContent = part.history ? title : "The input has an error";
  for (const node of [$("ir"), $("ir-hint"), $("diff").closest(".tools")]) node.hidden = !part.history;
  showMessages(it.messages);
  showAbout(it);

  const [added, removed] = ["added", "removed"].map((change) => lines.filter((it) => it.change === change).length);
  const totals = [element("span", "good", `+${added} `), element("span", "bad", `−${removed}`), " lines"];
  const none = it.pass && $("diff").checked ? ["No line changed"] : [];
  $("totals").replaceChildren(...(added + removed ? totals : none));
  $("next-change").disabled = !(added + removed);

  ir.reset(lines.length);
  ir.cursor = lines.findIndex((line) => line.row === choice?.row);
  // An op that is gone lives on in the ops from its source.
  if (choice?.row && ir.cursor < 0) choice = { source: choice.source, hits: part.originsIn(choice.source) };
  const marked = ir.cursor >= 0 ? ir.cursor : lines.findIndex((line) => line.number && markOf(line));
  ir.reveal(marked >= 0 ? marked : lines.findIndex((line) => line.change));
  showChoice();
}

function stageButton(it, number) {
  const facts = part.history ? [plural(it.ops, "op")] : [];
  if (it.pass && it.growth) facts[0] += ` (${it.growth > 0 ? "+" : "−"}${Math.abs(it.growth).toLocaleString("en")})`;
  if (it.runs) facts.push(`${(it.microseconds / 1000).toFixed(it.microseconds < 1e4 ? 2 : 0)} ms`);
  if (it.failed) facts.push("failed");
  else if (it.messages.length) facts.push(plural(it.messages.length, "message"));
  const name = element("b", it.failed ? "bad" : "", (it.failed ? "✗ " : "") + nameOf(number));
  const button = element("button", "pass", name, element("span", "marked"), element("small", "", facts.join(" · ")));
  button.title = it.summary ?? "";
  button.onclick = () => showStage(number);
  return button;
}

function showPart(number) {
  [part, choice, buttons] = [parts[number], null, []];
  document.title = $("title").textContent = part.name;
  $("source-title").textContent = part.isBytecode ? "Source (bytecode, as text)" : "Source";
  $("passes").replaceChildren();
  let fold = null;
  part.stages.forEach((it, number) => {
    if (number && !it.pass && !it.messages.length) return;
    buttons[number] = stageButton(it, number);
    const verdict = isFolded(it) && (it.runs ? "changed nothing" : "did not run");
    if (fold?.verdict !== verdict) {
      const node = verdict ? $("passes").appendChild(element("details", "", element("summary"))) : $("passes");
      fold = { verdict, node, count: 0 };
    }
    fold.node.append(buttons[number]);
    if (verdict) fold.node.firstChild.textContent = `${++fold.count > 1 ? `${fold.count} passes` : it.pass} ${verdict}`;
  });
  source.reset(part.lines.length);
  showStage(Math.max(0, part.stages.findIndex((it) => it.failed)));
  const error = part.stages[stage].messages.find((it) => it.isError);
  if (error && part.sourceOf(error.origin).size) $("messages").firstChild.click();
}

/** Goes to the next or the previous stage that is not folded away. */
function stepStage(direction) {
  for (let number = stage + direction; part.stages[number]; number += direction) {
    if (!buttons[number] || buttons[number].closest("details:not([open])")) continue;
    if ($("passes").contains(document.activeElement)) buttons[number].focus();
    return showStage(number);
  }
}

// Controls

parts.forEach((it, number) => {
  const failed = it.failed ? " (failed)" : "";
  $("part").append(element("option", "", `Part ${number + 1}, from line ${it.firstLine}${failed}`));
});
$("part").hidden = parts.length < 2;
$("part").onchange = () => showPart($("part").selectedIndex);
$("diff").onchange = () => showStage(stage);
$("next-change").onclick = () => goToNext((line, index) => line.change && !lines[index - 1]?.change);
$("next-mark").onclick = () => goToNext(markOf);
$("find").onkeydown = ({ key }) => {
  // The page's other keys are letters, so they work only outside this box.
  if (key === "Escape") $("ir").focus();
  const text = $("find").value;
  if (key !== "Enter" || !text) return;
  if (goToNext((line) => textOf(line).includes(text))) chooseOp(ir.cursor);
  else $("status").textContent = `No line of this IR has '${text}'.`;
};
$("theme").onclick = () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
};
document.onkeydown = (event) => {
  // Some keyboards need AltGr or Option for the brackets.
  const isBracket = "[]".includes(event.key) && event.altKey;
  if (event.target === $("find") || (!isBracket && (event.ctrlKey || event.metaKey || event.altKey))) return;
  const arrows = { ArrowUp: () => stepStage(-1), ArrowDown: () => stepStage(1) };
  const action = {
    ...($("passes").contains(event.target) ? arrows : {}),
    "[": arrows.ArrowUp,
    "]": arrows.ArrowDown,
    d: () => $("diff").click(),
    n: () => $("next-change").click(),
    m: () => $("next-mark").click(),
    "/": () => $("find").select(),
    Escape: () => {
      [choice, source.cursor, ir.cursor] = [null, -1, -1];
      showChoice();
    },
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
};
$("part").selectedIndex = Math.max(0, parts.findIndex((it) => it.failed));
$("part").onchange();
