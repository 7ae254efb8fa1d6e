// A list of lines of code, of which only the visible ones are in the document.

const LINE_HEIGHT = 20;
/** How many lines are drawn beyond each end of the view. */
const MARGIN = 10;
/** A piece of a line, such as a large constant, is cut off after this many characters. */
const LONGEST_TEXT = 2000;

/** An element with children. Strings become text, never markup. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** Text, with its strings, comments and names in colour. */
function coloured(text) {
  const cut = text.length - LONGEST_TEXT;
  const pieces = text.slice(0, LONGEST_TEXT).split(/("(?:[^"\\]|\\.)*"?|(?:\/\/|# ).*|[%^@][\w$.-]+)/);
  const classes = { '"': "string", "/": "comment", "#": "comment", "@": "symbol" };
  const nodes = pieces.map((piece, index) =>
    index % 2 ? element("span", classes[piece[0]] ?? "value", piece) : piece,
  );
  if (cut > 0) nodes.push(element("span", "comment", ` … ${cut} more characters `));
  return nodes;
}

class List {
  /** `drawLine` makes the element of a line, and `choose` is told of a click or an arrow key. */
  constructor(box, drawLine, choose) {
    Object.assign(this, { box, drawLine, count: 0, cursor: -1 });
    this.spacer = element("div");
    this.window = element("div", "window");
    box.append(this.spacer, this.window);
    box.onscroll = () => this.first === this.top() || this.draw();
    new ResizeObserver(() => this.draw()).observe(box);
    box.onclick = (event) => {
      const line = event.target.closest(".line");
      // The end of a drag over text is a click too.
      if (line && getSelection().isCollapsed) choose(Number(line.dataset.index));
    };
    box.onkeydown = (event) => {
      const page = this.height(), here = this.cursor < 0 ? this.top() : this.cursor;
      const step = this.cursor < 0 ? 0 : 1;
      const target = {
        ArrowDown: here + step, ArrowUp: here - step, PageDown: here + page, PageUp: here - page,
        Home: 0, End: this.count, Enter: here, " ": here,
      }[event.key];
      if (target === undefined || !this.count) return;
      event.preventDefault();
      const index = Math.max(0, Math.min(this.count - 1, target));
      this.reveal(index, true);
      choose(index);
    };
  }

  top() {
    return Math.ceil(this.box.scrollTop / LINE_HEIGHT);
  }

  height() {
    return Math.floor(this.box.clientHeight / LINE_HEIGHT);
  }

  reset(count) {
    [this.count, this.cursor] = [count, -1];
    this.window.replaceChildren();
    this.window.style.top = 0;
    this.spacer.style.height = `${count * LINE_HEIGHT}px`;
  }

  /** Scrolls to a line that is out of view: just far enough if `barely`, else well into the view. */
  reveal(index, barely) {
    const top = this.top(), last = this.height() - 1;
    if (index < 0 || (top <= index && index < top + last)) return;
    const above = !barely ? last >> 2 : index < top ? 0 : last;
    this.box.scrollTop = (index - above) * LINE_HEIGHT;
  }

  draw() {
    this.first = this.top();
    const start = Math.max(0, this.first - MARGIN);
    const end = Math.min(this.count, this.first + this.height() + MARGIN);
    const lines = [];
    this.box.removeAttribute("aria-activedescendant");
    for (let index = start; index < end; index++) {
      const line = this.drawLine(index);
      Object.assign(line, { id: `${this.box.id}-${index}`, role: "option" });
      Object.assign(line, { ariaSelected: index === this.cursor, ariaPosInSet: index + 1, ariaSetSize: this.count });
      line.dataset.index = index;
      if (index === this.cursor) this.box.setAttribute("aria-activedescendant", line.id);
      lines.push(line);
    }
    this.window.style.top = `${start * LINE_HEIGHT}px`;
    this.window.replaceChildren(...lines);
  }
}
