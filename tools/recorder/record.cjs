// usage: record.cjs SPOOL FILTERS NAME INTO PROGRAM [ARGUMENT...]
// Runs a command with the recorder in each Node that it starts, and leaves the scripts in INTO.
// SPOOL is an empty folder. Unless NAME is empty, the scripts are named after it.
"use strict";

const { spawn } = require("node:child_process");
const fs = require("node:fs");

const [spool, bin, name, into, ...command] = process.argv.slice(2);
const option = `--require "${spool.replace(/["\\]/g, "\\$&")}/preload.cjs"`;
const settings = Object.assign(require("./settings.cjs"), { spool, bin, name, option });
const { collect } = require("./collect.cjs");
const { Folder } = require("./folder.cjs");

/** @typedef {import("./collect.cjs").Recording} Recording */

const POLLING_MILLISECONDS = 100;

function refusal() {
	if (fs.existsSync(`${spool}/refusal`)) return fs.readFileSync(`${spool}/refusal`, "utf8");
	return fs.existsSync(`${spool}/torn`) ? `the recorder could not write to ${spool}; the disk may be full` : "";
}

/** A command may set NODE_OPTIONS anew, so the `node` that it finds first puts the recorder back. */
function prepareEnvironment() {
	const load = (/** @type {string} */ file) => `require(${JSON.stringify(`${__dirname}/${file}`)})`;
	fs.writeFileSync(
		`${spool}/preload.cjs`,
		`Object.assign(${load("settings.cjs")}, ${JSON.stringify(settings)});\n${load("preload.cjs")};\n`,
	);
	fs.mkdirSync(`${spool}/bin`);
	fs.copyFileSync(`${__dirname}/node.sh`, `${spool}/bin/node`);
	fs.chmodSync(`${spool}/bin/node`, 0o755);
	fs.writeFileSync(`${spool}/bin/option`, option);
	fs.symlinkSync(process.execPath, `${spool}/bin/real-node`);
	return {
		...process.env,
		PATH: `${spool}/bin:${process.env.PATH}`,
		NODE_OPTIONS: `${option} ${process.env.NODE_OPTIONS ?? ""}`,
	};
}

/** @returns {Promise<string>} Why nothing can be kept, or else an empty string. */
function run() {
	fs.writeFileSync(`${spool}/whole`, "");
	const child = spawn(command[0], command.slice(1), { env: prepareEnvironment(), stdio: "inherit" });
	const poll = setInterval(() => refusal() && child.kill("SIGKILL"), POLLING_MILLISECONDS);
	return new Promise((resolve, reject) => {
		child.on("error", reject);
		child.on("exit", (status, signal) =>
			resolve(refusal() || (status === 0 ? "" : `the command failed with ${signal ?? `status ${status}`}`)),
		);
	}).finally(() => clearInterval(poll));
}

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Instances that did the very same have one script.
 * @param {InstanceType<typeof Folder>} folder
 * @param {Recording[]} recordings
 * @returns {string[]} A line about each script.
 */
function addScripts(folder, recordings) {
	const files = /** @type {Map<string, string>} */ (new Map());
	const fileOf = (/** @type {string} */ stem, /** @type {string} */ digest, /** @type {string} */ suffix) => {
		if (!files.has(digest + suffix))
			files.set(digest + suffix, folder.add(stem, suffix, fs.readFileSync(`${spool}/${digest}${suffix}`)));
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

async function record() {
	// If the folder will not do, the user need not wait for the command to hear of it.
	new Folder(into);
	const failure = await run();
	if (failure) throw new Error(failure);

	const recordings = collect(spool);
	const obstacles = recordings
		.filter(({ obstacle }) => obstacle)
		.map(({ name, obstacle }) => `an instance of ${name} is not recorded: ${obstacle}`);
	for (const obstacle of new Set(obstacles)) console.error(`wastgate: ${obstacle}`);
	const whole = recordings.filter(({ obstacle, calls }) => !obstacle && calls);
	if (!whole.length)
		throw new Error(
			obstacles.length ? "no instance could be recorded" : "the command ran no WebAssembly module under Node",
		);

	// The command may have changed the folder.
	const folder = new Folder(into);
	const lines = addScripts(folder, whole);
	folder.publish();
	for (const line of lines) console.error(`Recorded ${line}`);
}

record().catch((error) => {
	console.error(`wastgate: ${error.message}`);
	console.error(`wastgate: nothing was recorded, and ${into} is as it was`);
	process.exitCode = 2;
});
