// The directives of a check, and which of them a search means.

/**
 * @typedef {object} Row
 * @property {string} lane
 * @property {any} script
 * @property {number} line
 * @property {string} directive
 * @property {string} verdict
 * @property {string} detail
 * @property {string} name Of its export.
 * @property {string} listed Its state in the baseline.
 * @property {boolean} isAssertion Whether the totals count it as one.
 * @property {any} change Its entry in the report's changes, if it has one; and the same for its causes.
 * @property {any} cause
 */

/** @type {() => Promise<string>} */
async function unpackRows() {
  const packed = atob(one("#packed-rows").textContent), bytes = new Uint8Array(packed.length);
  for (let at = 0; at < packed.length; at++) bytes[at] = packed.charCodeAt(at);
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter(), reader = readable.getReader(), decoder = new TextDecoder();
  writer.write(bytes);
  writer.close();
  let text = "";
  for (let chunk; (chunk = (await reader.read()).value); ) text += decoder.decode(chunk, { stream: true });
  return text;
}

/** @type {() => Promise<Row[]>} What is red comes first, then other failures, and passes last. report.sh chooses the columns. */
async function readRows() {
  const scripts = new Map(report.scripts.map((script) => [script.identity, script]));
  const order = ["red", ...verdicts.slice(1), "pass"], ranked = order.map(() => lanes.map(() => []));
  for (const record of (await unpackRows()).split("\n").slice(0, -1)) {
    const [lane, line, directive, verdict, detail, identity, name, listed, , change, cause, isAssertion] = record.split("\t");
    const row = { lane, script: scripts.get(identity), line: Number(line), directive, verdict, detail, name, listed, isAssertion: isAssertion === "1",
      change: report.changes[change], cause: report.causes[cause] };
    ranked[order.indexOf(row.change?.red ? "red" : verdict)][rankOfLane(lane)].push(row);
  }
  return ranked.flat(2);
}

/** @type {(text: string) => string} */
const asPattern = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** @type {(file: string, line: string) => (place: {script: any, line: number}) => boolean} The file may lack its folders and its ending. */
function isAt(file, line) {
  const path = new RegExp(`(^|/)${asPattern(file.replace(/^\.\//, ""))}(\\.wa(st|sm|t))?$`, "i");
  return (place) => place.line === Number(line) && path.test(place.script.path);
}

/** @type {(term: string) => (row: Row) => boolean} */
function matcherOf(term) {
  const word = term.toLowerCase().replace(/(?<=.):$/, ""), [, file, line] = /^(.+):(\d+)$/.exec(word) ?? [];
  if (verdicts.includes(word)) return (row) => row.verdict === word;
  if (lanes.some((lane) => lane.name.toLowerCase() === word)) return (row) => row.lane.toLowerCase() === word;
  if (word === "red") return (row) => Boolean(row.change?.red);

  // A number is not looked for inside a longer one.
  const pattern = new RegExp(`${/^\d/.test(word) ? "(?<!\\d)" : ""}${asPattern(word)}${/^\d+$/.test(word) || line ? "(?!\\d)" : ""}`, "i");
  const groups = new Set(report.causes.filter(({ finding, cause }) => finding && (pattern.test(`findings/${finding}`) || pattern.test(cause))));
  const scripts = new Set(report.scripts.filter(({ path }) => pattern.test(path)));
  const isPlace = line ? isAt(file, line) : (row) => row.line === Number(word);
  return (row) => isPlace(row) || scripts.has(row.script) || groups.has(row.cause) ||
    pattern.test(row.detail) || pattern.test(row.directive) || pattern.test(`"${row.name}"`) || pattern.test(row.lane);
}

/**
 * Takes text as the terminal prints it: a place, whatever follows it; or words and quoted exports, all of which must be there.
 * @type {(search: string) => (row: Row) => boolean}
 */
function searcher(search) {
  const [, file, line] = /^\s*(?:.*AT=)?'?(.+?\.wa(?:st|sm|t)):(\d+)/i.exec(search) ?? [];
  if (line && report.scripts.some((script) => isAt(file, line)({ script, line: Number(line) }))) return isAt(file, line);
  const matchers = (search.match(/"[^"]*"|\S+/g) ?? []).map(matcherOf);
  return (row) => matchers.every((matches) => matches(row));
}

/** @type {(filters: Record<string, string>) => (row: Row) => boolean} */
function filterOf({ lane, script, verdict, only, cause, change, finding }) {
  return (row) => (!lane || row.lane === lane) && (!script || row.script.identity === script) && (!verdict || row.verdict === verdict) &&
    (only !== "assertions" || row.isAssertion) && (only !== "red" || row.change?.red) &&
    (!cause || row.cause === report.causes[cause]) && (!change || row.change === report.changes[change]) &&
    (!finding || row.cause?.finding === finding);
}
