// How much of each module ran, lane by lane.

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const MOST_TILES = 400;
/** Its width over its height, as in style.css. */
const MAP_SHAPE = 4;

/** @type {(part: number, whole: number) => string} Rounded down, so that 100% means all. */
const percent = (part, whole) => (part && part * 100 < whole ? "<1%" : `${whole ? Math.floor((part * 100) / whole) : 0}%`);

/** @type {(parts: any[], box: Box) => [any, Box][]} Splits the box across its longer side, into halves of about equal size. */
function layOut(parts, box) {
  if (parts.length < 2) return parts.map((part) => [part, box]);
  const whole = sum(parts, (part) => part.size);
  let count = 1, size = parts[0].size;
  while (count < parts.length - 1 && size + parts[count].size / 2 < whole / 2) size += parts[count++].size;
  const [start, extent] = box.width * MAP_SHAPE > box.height ? ["left", "width"] : ["top", "height"];
  const first = (box[extent] * size) / whole;
  return [...layOut(parts.slice(0, count), { ...box, [extent]: first }),
    ...layOut(parts.slice(count), { ...box, [start]: box[start] + first, [extent]: box[extent] - first })];
}

/** @type {(part: any) => string} */
const describeFunction = (part) => `${part.name}: ${counted(part.size, "byte")}, ${grouped(part.reached)} of ${counted(part.blocks, "block")} reached`;

/** @type {(functions: any[]) => any[]} Functions too small to see share a tile: one for those reached, and one for the rest. */
function tilesOf(functions) {
  const small = functions.slice(MOST_TILES);
  const joined = [small.filter((each) => each.reached), small.filter((each) => !each.reached)].filter((some) => some.length);
  return [...functions.slice(0, MOST_TILES), ...joined.map((some) => ({
    name: counted(some.length, "small function"),
    ...Object.fromEntries(["size", "blocks", "reached"].map((key) => [key, sum(some, (each) => each[key])])),
  }))];
}

/** @type {(functions: any[]) => HTMLElement} The largest come first. */
function drawFunctionMap(functions) {
  const map = Object.assign(make("div.functions"), { role: "img", ariaLabel: "The module's functions, by size and reach" });
  for (const [part, box] of layOut(tilesOf(functions), { left: 0, top: 0, width: 100, height: 100 })) {
    const reach = !part.reached ? "none" : part.reached * 2 < part.blocks ? "some" : part.reached < part.blocks ? "most" : "all";
    const tile = map.appendChild(make(`div.reach-${reach}`, box.width > 4 && box.height > 6 ? part.name : ""));
    tile.title = describeFunction(part);
    for (const [side, share] of Object.entries(box)) tile.style[side] = `${share}%`;
  }
  return map;
}

/** @type {(module: any, lane: any) => HTMLElement[]} */
function drawReachIn(module, lane) {
  const { reached, idle_exports: idle, gap } = module.lanes[lane.place];
  const functions = module.functions.map((each, place) => ({ ...each, reached: reached[place] })).sort((a, b) => b.size - a.size);
  const unreached = functions.filter((each) => !each.reached);
  const list = (heading, items, draw) => (items.length ? make("div", make("h4", `${heading} (${grouped(items.length)})`), appendSome(make("div"), items, 5, draw)) : "");
  const shades = { none: "not reached", some: "under half of its blocks", most: "half or more", all: "all of them" };
  return [
    gap ? make("p", `These figures are a lower bound: ${gap}`) : "",
    drawFunctionMap(functions),
    make("p.faint", "Each tile is a function, by the size of its code. ", ...Object.entries(shades).map(([reach, words]) => make(`span.chip.reach-${reach}`, words))),
    make("div.columns",
      list("Exports that never ran", idle, ({ name, why }) => make("p", make("span.text", name), make("span.faint", ` ${why}`))),
      list("Functions not reached, largest first", unreached, ({ name, size }) => make("p", make("span.text", name), make("span.faint", ` ${counted(size, "byte")}`))))];
}

/** @type {(module: any, lane: any, isOpen: boolean) => HTMLElement} A lane is drawn when it is opened, since a module may have thousands of functions. */
function drawLaneOf(module, lane, isOpen) {
  const reach = module.lanes[lane.place], meter = make("span.meter", make("i.pass"));
  meter.firstChild.style.width = `${(reach.blocks_reached * 100) / (module.blocks || 1)}%`;
  const details = make("details.reach", make("summary", make("b", lane.name), meter, make("span", sentences(
    `${percent(reach.blocks_reached, module.blocks)} of the blocks,`,
    `${grouped(reach.functions_reached)} of ${counted(module.functions.length, "function")},`,
    `${grouped(reach.calls_run)} of ${counted(module.calls, "call")}`))));
  details.ontoggle = () => {
    details.ontoggle = null;
    details.append(...drawReachIn(module, lane));
  };
  if (isOpen) Object.assign(details, { open: true }).ontoggle();
  return details;
}

/** @type {(script: any) => HTMLElement} */
function drawScriptOf(script) {
  return make("p.faint", rowsLink({ script: script.identity }, "a", `The directives of ${script.path}`),
    ...(script.program?.script ? [" are lines of ", fileLink(`programs/${script.program.script}`)] : []), ".",
    ...(script.bare_traps ?? []).map((trap) => make("div", `The call of "${trap.export}" at line ${trap.line} traps: ${trap.how}.`)));
}

/** @type {(module: any) => HTMLElement} The lane that reached least is open. It comes last, so that the others stay in view. */
function drawModule(module) {
  const calls = { "made-up": "wastgate made up its calls", own: "Its calls are your own", recorded: "Its calls were recorded" }[module.kind];
  const byReach = lanes.toSorted((a, b) => module.lanes[b.place].blocks_reached - module.lanes[a.place].blocks_reached);
  return make("article.module", make("h3", module.path),
    make("p.faint", `It has ${counted(module.functions.length, "function")} with ${counted(module.blocks, "block")}. ${calls}.`),
    ...byReach.map((lane) => drawLaneOf(module, lane, lane === byReach.at(-1))),
    appendSome(make("div"), report.scripts.filter((script) => module.scripts.includes(script.path)), 3, drawScriptOf));
}

/** @type {() => string} A sentence for the banner, on the module and the lane with the least reach. */
function leastReach() {
  const all = (report.modules ?? []).filter(({ blocks }) => blocks)
    .flatMap(({ path, blocks, lanes }) => lanes.map(({ blocks_reached: reached }) => ({ path, blocks, reached })));
  const [least] = all.sort((a, b) => a.reached / a.blocks - b.reached / b.blocks);
  return !least ? "" : `${all.length > 1 ? "At the least, calls" : "The calls"} reached ${percent(least.reached, least.blocks)} of ${least.path}.`;
}

function drawModules() {
  if (!report.modules?.length) return;
  const heading = `How much of ${report.modules.length === 1 ? "the module" : "each module"} was checked`;
  appendSome(addSection("modules", "Reach", heading), report.modules, 5, drawModule);
}
