// The folder in which the processes of a command leave what they have recorded. Each thread has a
// log, whose lines are INSTANCE, SECTION and TEXT with tabs between. A log is of use wherever it is
// cut off, since a process may be killed. collect.cjs makes scripts of them.
"use strict";

// The program may replace any of these with a mock.
const { existsSync, openSync, renameSync, writeFileSync } = require("node:fs");
const { threadId } = require("node:worker_threads");
const { queueMicrotask } = globalThis;
const now = process.hrtime.bigint;

const folder = require("./settings.cjs").spool;
const thread = `${now().toString().padStart(20, "0")}-${process.pid}-${threadId}`;
const MOST_UNWRITTEN = 1 << 16;

/** @type {number | undefined} */
let log;
let unwritten = "";
let isFlushDue = false;
let isExiting = false;
/** @type {(() => void)[]} */
const lastWords = [];

/** Says that the whole recording must be given up. `record` then stops the command. */
function refuse(/** @type {string} */ reason) {
	keep("refusal", reason);
}

/** The program must not see a failure to write. Renaming a file says so even on a full disk. */
function quietly(/** @type {() => void} */ action) {
	try {
		action();
	} catch {
		if (existsSync(`${folder}/whole`)) renameSync(`${folder}/whole`, `${folder}/torn`);
	}
}

function flush() {
	if (unwritten) quietly(() => writeFileSync((log ??= openSync(`${folder}/${thread}.log`, "a")), unwritten));
	unwritten = "";
}

/**
 * @param {number} instance
 * @param {string} section
 * @param {string} text
 */
function write(instance, section, text) {
	unwritten += `${instance}\t${section}\t${text}\n`;
	if (isExiting || unwritten.length > MOST_UNWRITTEN) flush();
	if (isFlushDue) return;
	isFlushDue = true;
	queueMicrotask(() => {
		isFlushDue = false;
		flush();
	});
}

/** Has the action run when the thread ends in good order. */
function atExit(/** @type {() => void} */ action) {
	if (lastWords.push(action) > 1) return;
	process.on("exit", () => {
		for (const each of lastWords) each();
		isExiting = true;
		flush();
	});
}

/**
 * Writes a file whole, unless another thread has done so.
 * @param {string} name
 * @param {Uint8Array | string} content
 */
function keep(name, content) {
	if (existsSync(`${folder}/${name}`)) return;
	quietly(() => {
		writeFileSync(`${folder}/${thread}.new`, content);
		renameSync(`${folder}/${thread}.new`, `${folder}/${name}`);
	});
}

/** @param {Uint8Array | string} content */
const digestOf = (content) => require("node:crypto").createHash("sha256").update(content).digest("hex").slice(0, 16);

module.exports = { atExit, digestOf, folder, keep, refuse, thread, write };
