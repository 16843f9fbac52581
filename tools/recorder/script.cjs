// Writes the script of one instance. What a host does through the JavaScript API, such as setting a
// table, the script does by a function of a small module that comes before or after the recorded one.
// References cross there as numbers, so that every lane can pass them at any depth of imports.
"use strict";

const spool = require("./spool.cjs");

/** @typedef {import("./types.cjs").Entity} Entity */
/** @typedef {import("./types.cjs").Signature} Signature */

const MOST_STEPS = 1_000_000;
const MOST_MIB = 128;
const LONGEST_INLINE = 256;
const LONGEST_FILE = 1 << 20;

const ESCAPES = Array.from({ length: 256 }, (_, byte) => {
	const letter = String.fromCharCode(byte);
	return /[ !#-[\]-~]/.test(letter) ? letter : `\\${byte.toString(16).padStart(2, "0")}`;
});

/** @param {Uint8Array | string} content */
function quote(content) {
	let text = "";
	for (const byte of typeof content === "string" ? Buffer.from(content) : content) text += ESCAPES[byte];
	return `"${text}"`;
}

/**
 * @param {string} type
 * @param {any} value
 * @param {string} nan
 */
function constant(type, value, nan = "nan") {
	if (type[0] === "i") return `(${type}.const ${value})`;
	const digits = Object.is(value, -0) ? "-0" : String(value).replace("Infinity", "inf").replace("NaN", nan);
	return `(${type}.const ${digits})`;
}

/** @param {string} type */
const isReference = (type) => type === "externref";
/** @param {Signature} signature */
const hasReference = ({ params, results }) => params.includes("externref") || results.includes("externref");
/** @param {string[]} types */
const asNumbers = (types) => types.map((type) => (isReference(type) ? "i32" : type));
/** @param {string[]} types */
const withoutReferences = (types) => types.filter((type) => !isReference(type));
/** @param {Signature} signature */
const typeOf = ({ params, results }) =>
	(params.length ? ` (param ${params.join(" ")})` : "") + (results.length ? ` (result ${results.join(" ")})` : "");

/**
 * @param {Entity} entity
 * @param {Signature[]} signatures
 */
function typeOfEntity({ kind, type, isMutable, signature }, signatures, limits = "0") {
	if (kind === "function" || kind === "tag") return typeOf(signatures[signature]);
	if (kind === "global") return isMutable ? ` (mut ${type})` : ` ${type}`;
	return kind === "table" ? ` ${limits} ${type}` : ` ${limits}`;
}

let instances = 0;

class Script {
	id = instances++;
	steps = 0;
	bytes = 0;
	/** Why nothing more is written, if so. */
	stoppedBy = "";
	/** What the helper modules have so far. */
	defined = new Set();
	/** The helper that stands for each module that is imported from. */
	providers = /** @type {Map<string, string>} */ (new Map());
	/** The function for each import that a helper passes on. */
	standIns = /** @type {Map<string, string>} */ (new Map());
	/** The numbers of the host's references. 0 is null. */
	objects = /** @type {WeakMap<any, number>} */ (new WeakMap());
	primitives = /** @type {Map<any, number>} */ (new Map([[null, 0]]));
	references = 0;
	/** The references that the module has given, which a helper notes, and those not yet checked. */
	notes = 0;
	unchecked = /** @type {string[]} */ ([]);

	/**
	 * @param {string} origin The digest and the name of the module.
	 * @param {Signature[]} signatures
	 */
	constructor(origin, signatures) {
		this.signatures = signatures;
		spool.write(this.id, "origin", origin);
	}

	/** For an instance that never came to be. */
	discard() {
		spool.write(this.id, "discard", "");
	}

	/** @param {string} reason */
	stop(reason) {
		if (!this.stoppedBy) spool.write(this.id, "obstacle", reason);
		this.stoppedBy ||= reason;
	}

	/**
	 * @param {string} section
	 * @param {string} text
	 */
	write(section, text, moreBytes = 0) {
		if (this.stoppedBy) return;
		spool.write(this.id, section, text);
		this.bytes += text.length + moreBytes;
		if (++this.steps > MOST_STEPS) this.exceed(`${MOST_STEPS.toLocaleString("en")} steps`);
		else if (this.bytes > MOST_MIB << 20) this.exceed(`${MOST_MIB} MiB`);
	}

	/** @param {string} limit */
	exceed(limit) {
		this.stoppedBy = `the recording of one instance has passed the limit of ${limit}; record a shorter run`;
		spool.refuse(this.stoppedBy);
	}

	/** @param {string} text */
	step(text, moreBytes = 0) {
		this.write("step", text, moreBytes);
	}

	/**
	 * @param {string} memory Its instance and its name.
	 * @param {number} address
	 * @param {Uint8Array} bytes
	 */
	fill(memory, address, bytes) {
		if (bytes.length <= LONGEST_INLINE) return this.step(`(fill ${memory} ${address} ${quote(bytes)})`);
		for (let at = 0; at < bytes.length && !this.stoppedBy; at += LONGEST_FILE) {
			const piece = bytes.subarray(at, at + LONGEST_FILE);
			const name = `${spool.digestOf(piece)}.bin`;
			spool.keep(name, piece);
			this.step(`(fill ${memory} ${address + at} file "data/${name}")`, piece.length);
		}
	}

	/** @param {any} reference */
	numberOf(reference) {
		const numbers = Object(reference) === reference ? this.objects : this.primitives;
		if (!numbers.has(reference)) {
			numbers.set(reference, ++this.references);
			this.write(
				"keep",
				`(invoke $references "keep" (i32.const ${this.references}) (ref.extern ${this.references}))`,
			);
		}
		return numbers.get(reference);
	}

	/**
	 * Spells values that go into the module.
	 * @param {string[]} types
	 * @param {unknown[]} values
	 */
	given(types, values) {
		let text = "";
		types.forEach((type, i) => {
			text += ` ${isReference(type) ? constant("i32", this.numberOf(values[i])) : constant(type, values[i])}`;
		});
		return text;
	}

	/**
	 * Spells values that come out of it. JavaScript does not see a NaN's bits, so any will do.
	 * @param {string[]} types
	 * @param {unknown[]} values
	 */
	expected(types, values) {
		let text = "";
		types.forEach((type, i) => {
			if (isReference(type)) this.expectNote(values[i]);
			else text += ` ${constant(type, values[i], "nan:any")}`;
		});
		return text;
	}

	/** @param {unknown} reference */
	expectNote(reference) {
		const pattern = reference === null ? "(ref.null extern)" : `(ref.extern ${this.numberOf(reference)})`;
		this.write("note", "");
		this.unchecked.push(`(assert_return (invoke $references "noted" (i32.const ${this.notes++})) ${pattern})`);
	}

	/** Only for when no import waits. */
	checkNotes() {
		for (const check of this.unchecked.splice(0)) this.step(check);
	}

	/**
	 * Adds a field to a helper module, unless it has it.
	 * @param {string} helper
	 * @param {string} text
	 */
	add(helper, text) {
		const key = `${helper} ${text}`;
		if (!this.defined.has(key)) this.write(helper, text);
		this.defined.add(key);
	}

	/**
	 * The body of a function that puts numbers in the place of references, or the reverse.
	 * @param {string} helper
	 * @param {Signature} signature With its references.
	 * @param {string} instructions Of the middle.
	 * @param {boolean} isImport So that the parameters come out of the module, and the results go in.
	 */
	converting(helper, { params, results }, instructions, isImport) {
		const locals = isImport ? asNumbers(results) : results;
		const push = (/** @type {string[]} */ types, /** @type {number} */ first, /** @type {string} */ by) =>
			types.map((type, i) => `local.get ${first + i}${isReference(type) ? ` call $${by}` : ""}`);
		const body = [...push(params, 0, isImport ? "note" : "get"), instructions];
		if (!hasReference({ params, results })) return body.join(" ");
		this.add(helper, `(import "wastgate.references" "get" (func $get (param i32) (result externref)))`);
		this.add(helper, `(import "wastgate.references" "note" (func $note (param externref)))`);
		const kept = locals.map((_, i) => `local.set ${params.length + i}`).reverse();
		return [
			...locals.map((type) => `(local ${type})`),
			...body,
			...kept,
			...push(results, params.length, isImport ? "get" : "note"),
		].join(" ");
	}

	/**
	 * Gives a helper a function of this signature whose calls go to wastgate.
	 * @param {string} helper
	 * @param {string} name
	 * @param {Signature} signature
	 * @returns {{ id: string, names: string }} The function, and the import as a script names it.
	 */
	standIn(helper, name, signature) {
		if (!this.standIns.has(name)) this.standIns.set(name, `$host${this.standIns.size + 1}`);
		const id = /** @type {string} */ (this.standIns.get(name));
		const names = `"wastgate.host" ${quote(name)}`;
		const numeric = { params: withoutReferences(signature.params), results: asNumbers(signature.results) };
		this.add(helper, `(import ${names} (func ${id}.import${typeOf(numeric)}))`);
		this.add(
			helper,
			`(func ${id}${typeOf(signature)} ${this.converting(helper, signature, `call ${id}.import`, true)})`,
		);
		return { id, names };
	}

	/** @param {string} from */
	providerOf(from) {
		const helper = this.providers.get(from) ?? `$provider${this.providers.size + 1}`;
		this.providers.set(from, helper);
		this.add("register", `(register ${quote(from)} ${helper})`);
		return helper;
	}

	/** @param {Entity} entity Gives its instance, and its name there. */
	nameOf({ from, name }) {
		return `${from === undefined ? "$module" : this.providerOf(from)} ${quote(name)}`;
	}

	/**
	 * @param {Entity} entity
	 * @param {unknown} value
	 */
	expectGlobal(entity, value) {
		if (isReference(entity.type)) this.access(entity, "get", { params: [], results: [entity.type] }, [], [value]);
		else this.step(`(assert_return (get ${this.nameOf(entity)})${this.expected([entity.type], [value])})`);
	}

	/**
	 * Has the module that stands for an import's provider define it.
	 * @param {Entity} entity
	 * @param {string} state A global's value, or the limits of a memory or a table.
	 */
	provide(entity, state) {
		const { kind, name, from = "" } = entity;
		const type = typeOfEntity(entity, this.signatures, state) + (kind === "global" ? ` ${state}` : "");
		this.add(this.providerOf(from), `(${kind} (export ${quote(name)})${type})`);
	}

	/**
	 * @param {Entity} entity An imported function.
	 * @returns {string} The import as the script names it.
	 */
	provideFunction({ name, from = "", signature }) {
		if (!hasReference(this.signatures[signature])) return `${quote(from)} ${quote(name)}`;
		const { id, names } = this.standIn(this.providerOf(from), `${from}.${name}`, this.signatures[signature]);
		this.add(this.providerOf(from), `(export ${quote(name)} (func ${id}))`);
		return names;
	}

	/**
	 * Has a helper import these entities. A start function can need only those that are imported.
	 * @param {Entity[]} entities Each is then named by its kind and its index, as in $table0.
	 */
	helperWith(entities) {
		const helper = entities.every((entity) => entity.from !== undefined) ? "$before" : "$after";
		for (const entity of entities) {
			const { kind, index, name, from = "wastgate.module" } = entity;
			const field = `${kind === "function" ? "func" : kind} $${kind}${index}${typeOfEntity(entity, this.signatures)}`;
			this.add(helper, `(import ${quote(from)} ${quote(name)} (${field}))`);
		}
		return helper;
	}

	/**
	 * @param {Entity[]} entities That the instructions name.
	 * @param {string} name
	 * @param {Signature} signature
	 * @param {string} instructions They find the parameters on the stack.
	 * @returns {string} The instance and the name of a function that runs them.
	 */
	accessor(entities, name, signature, instructions) {
		const helper = this.helperWith(entities);
		const numeric = { params: asNumbers(signature.params), results: withoutReferences(signature.results) };
		this.add(
			helper,
			`(func (export ${quote(name)})${typeOf(numeric)} ${this.converting(helper, signature, instructions, false)})`,
		);
		return `${helper} ${quote(name)}`;
	}

	/**
	 * Runs one instruction on a memory, a table or a global, and expects these results.
	 * @param {Entity} entity
	 * @param {string} operation
	 * @param {Signature} signature
	 * @param {unknown[]} values
	 * @param {unknown[]} results
	 */
	access(entity, operation, signature, values, results = [], before = "") {
		const { kind, index } = entity;
		const name = `${operation} ${kind} ${index}`;
		const instruction = `${before}${kind}.${operation}${kind === "memory" ? "" : ` $${kind}${index}`}`;
		const accessor = this.accessor([entity], name, signature, instruction);
		this.step(
			`(assert_return (invoke ${accessor}${this.given(signature.params, values)})${this.expected(signature.results, results)})`,
		);
	}
}

module.exports = { Script, constant, hasReference, quote, typeOf };
