// usage: node browser.mjs PAGE [WIDTH [light|dark [SCREENSHOT]]] <SCRIPT
// Runs the body of an async function on a page in headless Chromium, and prints what it returns, an item to a line.
// Clicks and keys come from the browser's own input, so they land only where a user's would.
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const [page, width = 1200, scheme = "light", screenshot] = process.argv.slice(2);
const profile = mkdtempSync(resolve("profile-"));
const browser = spawn("chromium", [
  "--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, "--disable-gpu", "--disable-quic", "--no-first-run", "--hide-scrollbars",
  "--disable-background-networking", "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
  ...(process.getuid() ? [] : ["--no-sandbox"])], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });

const awaited = new Map(), errors = [];
let sessionId, lastId = 0, unread = "";

function send(method, params = {}) {
  browser.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
  return new Promise((resolve) => awaited.set(lastId, resolve));
}

async function receive({ id, method, params, result, error }) {
  if (error) errors.push(error.message);
  if (method === "Runtime.exceptionThrown") errors.push(params.exceptionDetails.exception.description);
  if (method === "Runtime.bindingCalled") {
    for (const command of JSON.parse(params.payload)) await send(...command);
    send("Runtime.evaluate", { expression: "resume()" });
  }
  awaited.get(id ?? method)?.(result);
}

browser.stdio[4].setEncoding("utf8").on("data", (text) => {
  const messages = (unread + text).split("\0");
  unread = messages.pop();
  for (const message of messages) receive(JSON.parse(message));
});

// These run in the page, for the script to use.
function helpers() {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const text = (selector) => all(selector).map((each) => each.innerText.replace(/\s+/g, " ").trim()).join("|");
  const settle = async () => {
    for (const frame of [1, 2]) await new Promise(requestAnimationFrame, frame);
    if (typeof allRows !== "undefined") await allRows;
  };
  const input = (...commands) => new Promise((resume) => Object.assign(window, { resume }).askBrowser(JSON.stringify(commands))).then(settle);
  const click = (target) => {
    const element = typeof target === "string" ? all(target)[0] : target;
    element.scrollIntoView({ block: "center" });
    const { left, top, width, height } = element.getClientRects()[0], point = { x: left + width / 2, y: top + height / 2 };
    return input(...["mousePressed", "mouseReleased"].map((type) => ["Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 }]));
  };
  const press = (key, { shift } = {}) => input(...["keyDown", "keyUp"].map((type) => ["Input.dispatchKeyEvent",
    { type, key, modifiers: shift ? 8 : 0, windowsVirtualKeyCode: { Tab: 9, Enter: 13 }[key], text: key === "Enter" ? "\r" : "" }]));
  const search = async (words) => {
    await click("[name=search]");
    document.activeElement.select();
    await input(["Input.insertText", { text: words }]);
    return text("output");
  };
  const copied = async (button) => {
    await click(button);
    return navigator.clipboard.readText();
  };
  return { all, text, settle, click, press, search, copied };
}

const { targetId } = await send("Target.createTarget", { url: "about:blank" });
await send("Browser.grantPermissions", { permissions: ["clipboardReadWrite", "clipboardSanitizedWrite"] });
({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
await send("Page.enable");
await send("Runtime.enable");
await send("Runtime.addBinding", { name: "askBrowser" });
await send("Emulation.setFocusEmulationEnabled", { enabled: true });
await send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
const [across, down = 800] = String(width).split("x").map(Number);
await send("Emulation.setDeviceMetricsOverride", { width: across, height: down, deviceScaleFactor: 1, mobile: false });
await Promise.all([new Promise((loaded) => awaited.set("Page.loadEventFired", loaded)), send("Page.navigate", { url: `file://${resolve(page)}` })]);

const { result, exceptionDetails } = await send("Runtime.evaluate", { awaitPromise: true, returnByValue: true, expression:
  `(async ({ all, text, settle, click, press, search, copied }) => { await settle(); ${readFileSync(0, "utf8")}\n})((${helpers})())` });
if (exceptionDetails) errors.push(exceptionDetails.exception.description);
else console.log([result.value].flat().join("\n"));
if (screenshot) writeFileSync(screenshot, (await send("Page.captureScreenshot")).data, "base64");

sessionId = undefined;
send("Browser.close");
await new Promise((closed) => browser.on("close", closed));
rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
for (const error of errors) console.error(error);
process.exitCode = errors.length ? 1 : 0;
