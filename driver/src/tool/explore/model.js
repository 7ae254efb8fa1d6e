// The data of one part of the input, and what follows from it. history.rs explains the encoding.

class Part {
  constructor(data) {
    Object.assign(this, data);
    this.lines = data.source.replace(/\n$/, "").split("\n");
    this.rows = (data.history?.rows ?? []).map(([added, removed, template, kind, origin, ...names]) => ({
      added,
      removed: removed || Infinity,
      pieces: data.history.templates[template],
      kind: data.history.kinds[kind - 1],
      origin,
      names,
    }));
    let ops = 0;
    for (const stage of this.stages) {
      stage.ops = ops += stage.growth;
      stage.failed = stage.messages.some((message) => message.isError);
    }
    this.failed = this.stages.some((stage) => stage.failed);
  }

  rowsAt(stage) {
    return this.rows.filter((row) => row.added <= stage && stage < row.removed);
  }

  /** The name of each symbol at a stage. */
  namesAt(stage) {
    const spellings = [], numbers = [], names = [];
    for (const list of this.history?.spellings.slice(0, stage + 1) ?? []) {
      for (const spelling of list) spellings[spelling[0]] = spelling;
    }
    for (const row of this.rowsAt(stage)) {
      for (const symbol of definitions(row)) {
        const [, stem, step, base] = spellings[symbol];
        if (step !== undefined) numbers[symbol] = step + (numbers[base] ?? 0);
        names[symbol] = this.history.stems[stem] + (numbers[symbol] ?? "");
      }
    }
    return names;
  }

  /** The lines of the IR at a stage; with `diff`, also those that it removed. */
  linesAt(stage, diff) {
    const names = this.namesAt(stage), oldNames = diff && stage > 0 ? this.namesAt(stage - 1) : null;
    const lines = [];
    let removed = [], added = [];
    // An op that was built anew may read as it did, which is no change to show.
    const endHunk = () => {
      const isSame = (old, line) => old && line && textOf(old) === textOf(line);
      const tail = [];
      let start = 0;
      while (isSame(removed[start], added[start])) lines.push(added[start++]);
      [removed, added] = [removed.slice(start), added.slice(start)];
      while (isSame(removed.at(-1), added.at(-1))) {
        removed.pop();
        tail.push(added.pop());
      }
      for (const line of removed) lines.push({ ...line, change: "removed" });
      for (const line of added) lines.push({ ...line, change: "added" });
      for (const line of tail.reverse()) lines.push(line);
      [removed, added] = [[], []];
    };
    for (const row of this.rows) {
      if (oldNames && row.removed === stage) removed.push({ row, names: oldNames });
      else if (oldNames && row.added === stage) added.push({ row, names });
      else if (row.added <= stage && stage < row.removed) {
        if (removed.length + added.length) endHunk();
        lines.push({ row, names });
      }
    }
    endHunk();
    let number = 0;
    for (const line of lines) if (line.change !== "removed") line.number = ++number;
    return lines;
  }

  /** The numbers of the source lines that an origin stands for. */
  sourceOf(origin) {
    const lines = new Set(), seen = new Set([origin]);
    for (const next of seen) {
      const entry = this.origins[next];
      if (Array.isArray(entry)) entry.forEach((part) => seen.add(part));
      else lines.add(entry);
    }
    return lines;
  }

  /** For each origin, whether it stands for any of these source lines. */
  originsIn(lines) {
    const hits = [];
    for (const entry of this.origins) {
      hits.push(Array.isArray(entry) ? entry.some((part) => hits[part]) : lines.has(entry));
    }
    return hits;
  }

  /** For each stage, how many of its ops have one of these origins. */
  countOps(hits) {
    const counts = this.stages.map(() => 0);
    for (const row of this.rows) {
      if (!row.kind || !hits[row.origin]) continue;
      counts[row.added] += 1;
      if (row.removed < counts.length) counts[row.removed] -= 1;
    }
    let total = 0;
    return counts.map((count) => (total += count));
  }
}

/** The symbols that a row defines, and those that it uses. */
const definitions = (row) => row.names.filter((name) => name & 1).map((name) => name >> 1);
const uses = (row) => row.names.filter((name) => !(name & 1)).map((name) => name >> 1);

const textOf = ({ row, names }) =>
  row.pieces.reduce((text, piece, index) => text + names[row.names[index - 1] >> 1] + piece);
