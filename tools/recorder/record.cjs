// usage: record.cjs INTO PROGRAM [ARGUMENT...]
// Runs a command with the recorder in each Node that it starts, and leaves the scripts in INTO.
// WASTGATE_SPOOL names an empty folder, and WASTGATE_RECORDER_BIN that of the filters.
"use strict";

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { collect } = require("./collect.cjs");
const { Folder } = require("./folder.cjs");
const { folder: spool } = require("./spool.cjs");

/** @typedef {import("./collect.cjs").Recording} Recording */

const POLLING_MILLISECONDS = 100;

function refusal() {
	if (fs.existsSync(`${spool}/refusal`)) return fs.readFileSync(`${spool}/refusal`, "utf8");
	return fs.existsSync(`${spool}/torn`) ? `the recorder could not write to ${spool}; the disk may be full` : "";
}

/**
 * @param {string[]} command
 * @returns {Promise<string>} Why nothing can be kept, or else an empty string.
 */
function run([program, ...words]) {
	fs.writeFileSync(`${spool}/whole`, "");
	const preload = `--require "${__dirname.replace(/["\\]/g, "\\$&")}/preload.cjs"`;
	const env = { ...process.env, NODE_OPTIONS: `${preload} ${process.env.NODE_OPTIONS ?? ""}`.trim() };
	const child = spawn(program, words, { env, stdio: "inherit" });
	const poll = setInterval(() => refusal() && child.kill("SIGKILL"), POLLING_MILLISECONDS);
	return new Promise((resolve, reject) => {
		child.on("error", reject);
		child.on("exit", (status, signal) => resolve(refusal() || (status === 0 ? "" : `the command failed with ${signal ?? `status ${status}`}`)));
	}).finally(() => clearInterval(poll));
}

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Instances that did the very same have one script.
 * @param {Folder} folder
 * @param {Recording[]} recordings
 * @returns {string[]} A line about each script.
 */
function addScripts(folder, recordings) {
	const files = /** @type {Map<string, string>} */ (new Map());
	const fileOf = (/** @type {string} */ stem, /** @type {string} */ digest, /** @type {string} */ suffix) => {
		if (!files.has(digest + suffix)) files.set(digest + suffix, folder.add(stem, suffix, fs.readFileSync(`${spool}/${digest}${suffix}`)));
		return files.get(digest + suffix);
	};
	const distinct = new Map(recordings.map((recording) => [recording.digest + recording.text, recording]));
	return [...distinct.values()].map(({ name, digest, text, calls, imports }) => {
		const script = text
			.replace('(module $module file "MODULE")', () => `(module $module file "${fileOf(name, digest, ".wasm")}")`)
			.replace(/ file "data\/(\w+)\.bin"/g, (_, data) => ` file "${fileOf(`data/${data}`, data, ".bin")}"`);
		return `${folder.pathOf(folder.add(name, ".wast", script))}: ${counted(calls, "call")} of the module, and ${counted(imports, "call")} of its imports`;
	});
}

/**
 * @param {string} into
 * @param {string[]} command
 */
async function record(into, command) {
	new Folder(into);
	const failure = await run(command);
	if (failure) throw new Error(failure);

	const recordings = collect(spool);
	const obstacles = recordings.filter(({ obstacle }) => obstacle).map(({ name, obstacle }) => `an instance of ${name} is not recorded: ${obstacle}`);
	for (const obstacle of new Set(obstacles)) console.error(`wastgate: ${obstacle}`);
	const whole = recordings.filter(({ obstacle, calls }) => !obstacle && calls);
	if (!whole.length) throw new Error(obstacles.length ? "no instance could be recorded" : "the command ran no WebAssembly module under Node");

	// The command may have changed the folder.
	const folder = new Folder(into);
	const lines = addScripts(folder, whole);
	folder.publish();
	for (const line of lines) console.error(`Recorded ${line}`);
}

record(process.argv[2], process.argv.slice(3)).catch((error) => {
	console.error(`wastgate: ${error.message}`);
	console.error(`wastgate: nothing was recorded, and ${process.argv[2]} is as it was`);
	process.exitCode = 2;
});
