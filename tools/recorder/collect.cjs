// Makes a script of each instance in the spool's logs.
"use strict";

const { readFileSync, readdirSync } = require("node:fs");

/** @typedef {Map<string, string[]>} Sections */

/**
 * @typedef {object} Recording
 * @property {string} digest Of its module.
 * @property {string} name
 * @property {string} obstacle Why it has no script, or else empty.
 * @property {string} text With MODULE for the name of the module's file.
 * @property {number} calls From the host.
 * @property {number} imports How many calls of imports it has.
 */

/** @param {string} file */
function instancesIn(file) {
	const log = readFileSync(file);
	const instances = /** @type {Map<string, Sections>} */ (new Map());
	// A last line with no end was cut off.
	for (let start = 0, end; (end = log.indexOf("\n", start)) >= 0; start = end + 1) {
		const [instance, given, text] = log.toString("utf8", start, end).split("\t");
		const sections = instances.get(instance) ?? new Map();
		instances.set(instance, sections);
		const section = given === "step" && sections.has("started") ? "later step" : given;
		if (!sections.has(section)) sections.set(section, []);
		sections.get(section).push(text);
	}
	return [...instances.values()];
}

/**
 * @param {string} name
 * @param {string[]} fields
 */
function helperModule(name, fields) {
	const isImport = (/** @type {string} */ field) => Number(field.startsWith("(import"));
	return fields.length
		? [`(module ${name}\n  ${[...fields].sort((a, b) => isImport(b) - isImport(a)).join("\n  ")})`]
		: [];
}

/**
 * It gives the host's references by number, and notes those that come out of the module.
 * @param {number} kept
 * @param {number} noted
 */
const referencesModule = (kept, noted) => [
	...helperModule("$references", [
		`(table $kept ${kept + 1} externref)`,
		`(table $noted ${noted + 1} externref)`,
		"(global $count (mut i32) (i32.const 0))",
		'(func (export "keep") (param i32 externref) (table.set $kept (local.get 0) (local.get 1)))',
		'(func (export "get") (param i32) (result externref) (table.get $kept (local.get 0)))',
		'(func (export "note") (param externref) (table.set $noted (global.get $count) (local.get 0))',
		"  (global.set $count (i32.add (global.get $count) (i32.const 1))))",
		'(func (export "noted") (param i32) (result externref) (table.get $noted (local.get 0)))',
	]),
	'(register "wastgate.references" $references)',
];

/** @param {Sections} sections */
function linesOf(sections) {
	const of = (/** @type {string} */ section) => sections.get(section) ?? [];
	const helpers = [...sections.keys()].filter((section) => section.startsWith("$"));
	const usesReferences = helpers.some((helper) =>
		of(helper).some((field) => field.includes('"wastgate.references"')),
	);
	return [
		[";; Written by `wastgate record`, which replaces it when the run is recorded again.", "(recording)"],
		usesReferences ? referencesModule(of("keep").length, of("note").length) : [],
		of("keep"),
		helpers
			.filter((helper) => helper.startsWith("$provider"))
			.flatMap((helper) => helperModule(helper, of(helper))),
		of("register"),
		helperModule("$before", of("$before")),
		of("step"),
		sections.has("$after") ? ['(register "wastgate.module" $module)', ...helperModule("$after", of("$after"))] : [],
		of("later step"),
	].flat();
}

/**
 * @param {Sections} sections
 * @returns {Recording}
 */
function recordingOf(sections) {
	const [digest, name] = (sections.get("origin") ?? [""])[0].split(" ");
	const lines = linesOf(sections);
	const count = (/** @type {RegExp} */ pattern) => lines.filter((line) => pattern.test(line)).length;
	return {
		digest,
		name,
		obstacle:
			sections.get("obstacle")?.[0] ??
			(sections.has("started") ? "" : "its process ended within its start function"),
		text: `${lines.join("\n")}\n`,
		calls: count(/^\(\w+ \((module|invoke \$module|invoke \$(before|after) "(?!(set|get|grow) ))/),
		imports: count(/^\(assert_import/),
	};
}

/** @param {string} spool */
const collect = (spool) =>
	readdirSync(spool)
		.filter((file) => file.endsWith(".log"))
		.sort()
		.flatMap((file) => instancesIn(`${spool}/${file}`))
		.filter((sections) => !sections.has("discard"))
		.map(recordingOf);

module.exports = { collect };
