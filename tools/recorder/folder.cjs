// The folder that takes a recording. A list there names each file that `record` wrote, with its
// digest, so that the next run can tell those from the user's own.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { digestOf } = require("./spool.cjs");

const LIST = "recorded.txt";
const HEADING = "# The files that `wastgate record` wrote here, and replaces when it runs again.";

/**
 * A checkout may have changed the ends of a script's lines.
 * @param {string} name
 * @param {Buffer | string} content
 */
const digestOfFile = (name, content) =>
	digestOf(name.endsWith(".wast") ? content.toString().replace(/^\ufeff|\r/g, "") : content);

/** @param {string} file */
const isThere = (file) => fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;

class Folder {
	/** The files of the last recording, with the line that lists each. */
	old = /** @type {Map<string, string>} */ (new Map());
	files = /** @type {Map<string, Buffer | string>} */ (new Map());

	/** @param {string} into Throws if recording there would lose something of the user's. */
	constructor(into) {
		this.into = into;
		if (isThere(into) && !fs.statSync(into).isDirectory()) throw new Error(`INTO=${into} is not a folder`);
		if (!isThere(this.pathOf(LIST))) return;
		const [heading, ...lines] = fs
			.readFileSync(this.pathOf(LIST), "utf8")
			.replace(/^\ufeff/, "")
			.split(/\r?\n/);
		if (heading !== HEADING)
			throw new Error(
				`${this.pathOf(LIST)} is in the way, and is not wastgate's; move it, or choose another INTO`,
			);
		const edited = new Set();
		for (const line of lines) {
			const [, digest, name] = /^(\w+) ((?:data\/)?\w[\w.-]*)$/.exec(line) ?? [];
			if (!name || !isThere(this.pathOf(name))) continue;
			if (digestOfFile(name, fs.readFileSync(this.pathOf(name))) === digest) this.old.set(name, line);
			else edited.add(name);
		}
		for (const name of edited)
			if (!this.old.has(name))
				throw new Error(
					`${this.pathOf(name)} was changed after it was recorded; move it or delete it, or choose another INTO`,
				);
	}

	/** @param {string} name */
	pathOf(name) {
		return path.join(this.into, name);
	}

	/**
	 * Takes a file under the first name that is free.
	 * @param {string} stem
	 * @param {string} suffix
	 * @param {Buffer | string} content
	 */
	add(stem, suffix, content) {
		for (let number = 1; ; number++) {
			const name = `${stem}${number > 1 ? `-${number}` : ""}${suffix}`;
			if (this.files.has(name) || (!this.old.has(name) && isThere(this.pathOf(name)))) continue;
			this.files.set(name, content);
			return name;
		}
	}

	/** Nothing old is touched until all that is new has been written. */
	publish() {
		fs.mkdirSync(this.into, { recursive: true });
		const stage = fs.mkdtempSync(this.pathOf(".recording-"));
		const staged = (/** @type {string} */ name) => path.join(stage, name.replace("/", "-"));
		const lines = [...this.files].map(([name, content]) => `${digestOfFile(name, content)} ${name}`);
		try {
			for (const [name, content] of this.files) {
				fs.mkdirSync(path.dirname(this.pathOf(name)), { recursive: true });
				fs.writeFileSync(staged(name), content);
			}
			// Were this to be killed halfway, the first list would still know every file.
			fs.writeFileSync(staged("both"), `${[HEADING, ...this.old.values(), ...lines].join("\n")}\n`);
			fs.writeFileSync(staged(LIST), `${[HEADING, ...lines].join("\n")}\n`);
			fs.renameSync(staged("both"), this.pathOf(LIST));
			for (const name of this.files.keys()) fs.renameSync(staged(name), this.pathOf(name));
			for (const name of this.old.keys()) if (!this.files.has(name)) fs.rmSync(this.pathOf(name));
			fs.renameSync(staged(LIST), this.pathOf(LIST));
		} finally {
			fs.rmSync(stage, { recursive: true });
		}
		const hadData = [...this.old.keys()].some((name) => name.startsWith("data/"));
		if (hadData && !fs.readdirSync(this.pathOf("data")).length) fs.rmdirSync(this.pathOf("data"));
	}
}

module.exports = { Folder };
