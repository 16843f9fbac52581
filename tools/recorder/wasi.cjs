// usage: wasi.cjs MODULE FOLDER [ARGUMENT...]
// Runs a WASI command on Node's own WASI. Unless FOLDER is empty, it is the command's working folder.
"use strict";

const { readFileSync } = require("node:fs");
const { basename } = require("node:path");
const { WASI } = require("node:wasi");

const [file, folder, ...words] = process.argv.slice(2);
const wasi = new WASI({
	version: "preview1",
	args: [basename(file), ...words],
	env: { PWD: "/" },
	preopens: folder ? { "/": folder, ".": folder } : {},
});

try {
	const module = new WebAssembly.Module(readFileSync(file));
	if (!WebAssembly.Module.exports(module).some(({ name }) => name === "_start"))
		throw new Error("it exports no _start, so it is no WASI command; record the program that uses it, with RUN=");
	let status = 0;
	const exit = Symbol("exit");
	const proc_exit = (/** @type {number} */ code) => {
		status = code;
		throw exit;
	};
	try {
		wasi.start(new WebAssembly.Instance(module, { wasi_snapshot_preview1: { ...wasi.wasiImport, proc_exit } }));
	} catch (error) {
		if (error !== exit) throw error;
	}
	process.exitCode = status && (status & 255 || 1);
} catch (error) {
	console.error(`wastgate: ${file}: ${/** @type {Error} */ (error).message}`);
	process.exitCode = 2;
}
