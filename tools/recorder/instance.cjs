// Follows one instance as control passes between it and its host. Each run of the module's code,
// from a call or the end of an import to the next import or return, becomes one step of its script.
"use strict";

const { PAGE, WatchedMemory } = require("./memory.cjs");
const { Script, constant, hasReference, quote, typeOf } = require("./script.cjs");
const spool = require("./spool.cjs");
const { WatchedTable } = require("./table.cjs");

/** @typedef {import("./types.cjs").Entity} Entity */
/** @typedef {import("./types.cjs").Signature} Signature */
/** @typedef {InstanceType<typeof WatchedMemory>} Memory */
/** @typedef {InstanceType<typeof WatchedTable>} Table */

const HIDDEN = "wastgate: ";
const REGION = 1 << 24; // of marks, as in module-watch
const NOTHING = Symbol("nothing");

/** The errors that are traps. No handler catches one, even when an import throws it on. */
const traps = new WeakSet();

/**
 * Converts a value as the engine would. A NaN's bits cannot be seen, so the usual one takes its place.
 * @param {string} type
 * @param {any} value
 */
function convert(type, value) {
	if (type === "externref") return value;
	if (type === "i32") return +value | 0;
	if (type === "i64") return BigInt.asIntN(64, value);
	const number = type === "f32" ? Math.fround(value) : +value;
	return Number.isNaN(number) ? NaN : number;
}

/**
 * @param {Signature} signature
 * @param {any} returned
 */
function resultsOf({ results }, returned) {
	const values = results.length > 1 ? [...returned] : [returned];
	if (results.length > 1 && values.length !== results.length) throw new TypeError("multi-return length mismatch");
	return results.map((type, i) => convert(type, values[i]));
}

/** @param {any} error */
const isOutOfStack = (error) => error?.name === "RangeError" && error.message === "Maximum call stack size exceeded";

/** @param {Memory["shadow"]} shadow It keeps no instance alive. */
const checkAtExit = (shadow) => spool.atExit(() => shadow.expect([0, shadow.size]));

class WatchedInstance {
	isInside = false;
	isStarting = true;
	/** How many imports wait. */
	depth = 0;
	/** Spells the action that has set the code running. */
	action = () => "";
	/** Makes the call that a hook has just been told of. */
	pendingCall = /** @type {(values: unknown[]) => unknown} */ (() => {});
	/** What the last call within an import threw, if the module made it. */
	lastException = /** @type {unknown} */ (NOTHING);
	isAborting = false;
	thrownByHost = new WeakSet();

	/** @type {Memory | undefined} */
	memory;
	tables = /** @type {Table[]} */ ([]);
	globals = /** @type {{ entity: Entity, global: WebAssembly.Global, value: unknown }[]} */ ([]);
	exportsByValue = /** @type {Map<unknown, Entity>} */ (new Map());
	/** @type {Record<string, any>} With those that module-watch has added. */
	exports = {};
	/** @type {Map<number, { target: Function, name: string }>} The functions called so far. */
	callees = new Map();
	/** @type {(isInside: number) => void} */
	cross = () => {};

	/**
	 * @param {import("./api.cjs").Engine} engine
	 * @param {import("./api.cjs").Watched} watched
	 */
	constructor(engine, watched) {
		this.engine = engine;
		this.watched = watched;
		this.description = watched.description;
		this.script = new Script(watched.origin, this.description.signatures);
	}

	/** From now on the instance runs as if nobody watched. */
	stop(/** @type {string} */ reason) {
		this.script.stop(reason);
		this.cross(1);
	}

	/**
	 * @param {Entity} entity
	 * @param {any} value
	 */
	wrapImport(entity, value) {
		if (entity.kind !== "function" || typeof value !== "function") return value;
		const names = this.script.provideFunction(entity);
		const signature = this.description.signatures[entity.signature];
		return (/** @type {unknown[]} */ ...values) => this.callOut(names, signature, value, values);
	}

	/**
	 * Makes the instance, but does not run its start function.
	 * @param {unknown[]} values Of the imports.
	 */
	instantiate(values) {
		const { imports, exports } = this.description;
		const linked = imports.map((entity, i) => this.wrapImport(entity, values[i]));
		const provider = new Proxy({}, { get: () => linked.shift() });
		const instance = new this.engine.Instance(this.watched.module, new Proxy({}, { get: () => provider }));
		this.exports = instance.exports;
		this.cross = this.exports[`${HIDDEN}cross`];
		const marks = this.setHooks();

		imports.forEach((entity, i) => this.provide(entity, values[i]));
		const seen = new Set();
		for (const [i, entity] of [...imports, ...exports].entries()) {
			const value = i < imports.length ? values[i] : this.exports[entity.name];
			if (i >= imports.length && entity.kind === "function") this.exportsByValue.set(value, entity);
			if (!seen.has(entity.kind + entity.index)) this.watch(entity, value, marks);
			seen.add(entity.kind + entity.index);
		}
		this.exports[`${HIDDEN}segments`]();
		return instance;
	}

	/** @returns {ArrayBuffer} The marks. */
	setHooks() {
		const tableAt = (/** @type {number} */ index) =>
			/** @type {Table} */ (this.tables.find(({ entity }) => entity.index === index));
		/** @type {Record<string, (...values: any[]) => unknown>} */
		const recorder = {
			memory: (start, size, access) => this.memory?.touch(start >>> 0, size >>> 0, access),
			table: (table, start, count, access) =>
				this.script.stoppedBy || tableAt(table).touch(start >>> 0, count >>> 0, access),
			isForeign: (table, at, signature) =>
				!this.script.stoppedBy && this.isForeign(tableAt(table), at >>> 0, signature),
			enter: (index) => this.expectEntry(index),
			segment: (table, start, count) =>
				(table < 0 ? this.memory : tableAt(table))?.takeSegment(start >>> 0, count >>> 0),
			call: (...values) => this.pendingCall(values),
		};
		const { marks, ...hooks } = /** @type {Record<string, any>} */ (
			new this.engine.Instance(this.watched.hooks, { recorder }).exports
		);
		for (const [place, hook] of Object.entries(hooks)) this.exports[`${HIDDEN}hooks`].set(Number(place), hook);
		return marks.buffer;
	}

	/**
	 * @param {Entity} entity An import.
	 * @param {any} value
	 */
	provide(entity, value) {
		const { kind, type } = entity;
		if (kind === "global") {
			const held = value instanceof this.engine.Global ? value.value : convert(type, value);
			if (type === "externref" && !entity.isMutable && held !== null)
				this.stop("it imports a reference as a constant");
			this.script.provide(entity, type === "externref" ? "(ref.null extern)" : constant(type, held));
		} else if (kind === "tag") {
			if (value === this.engine.JSTag) this.stop("it catches JavaScript's exceptions by their value");
			this.script.provide(entity, "");
		} else if (kind !== "function") {
			const size = kind === "table" ? value.length : value.buffer.byteLength / PAGE;
			this.script.provide(entity, `${size} ${this.engine.maximums.get(value) ?? entity.maximum ?? ""}`.trim());
		}
	}

	/**
	 * @param {Entity} entity
	 * @param {any} value
	 * @param {ArrayBuffer} marks
	 */
	watch(entity, value, marks) {
		// Another instance may import it.
		if (entity.from === undefined && entity.maximum !== undefined) this.engine.maximums.set(value, entity.maximum);
		if (entity.kind === "memory") {
			this.memory = new WatchedMemory(this.script, entity, value, new Uint8Array(marks, 0, REGION));
		} else if (entity.kind === "table") {
			this.tables.push(
				new WatchedTable(this, entity, value, new Uint8Array(marks, REGION * (entity.index + 1), REGION)),
			);
		} else if (entity.kind === "global" && entity.isMutable) {
			const isProvidedNull = entity.type === "externref" && entity.from !== undefined;
			this.globals.push({ entity, global: value, value: isProvidedNull ? null : value.value });
		}
	}

	start() {
		const { start } = this.description;
		const form = '(module $module file "MODULE")';
		try {
			if (start === null) this.script.step(form);
			else
				this.callIn(() => form, { params: [], results: [] }, this.exports[`${HIDDEN}functions`].get(start), []);
		} catch (error) {
			this.stop("its start function failed");
			throw error;
		}
		this.isStarting = false;
		this.script.write("started", "");
		if (this.memory) checkAtExit(this.memory.shadow);
	}

	/** @param {() => string} action */
	enter(action) {
		this.action = action;
		this.isInside = true;
		this.memory?.enter();
		for (const table of this.tables) table.enter();
		for (const known of this.globals) {
			const { value } = known.global;
			if (!Object.is(value, known.value))
				this.script.access(known.entity, "set", { params: [known.entity.type], results: [] }, [value]);
			known.value = value;
		}
		this.cross(1);
	}

	/**
	 * @param {string} keyword
	 * @param {string} expected
	 */
	leave(keyword, expected) {
		if (this.script.stoppedBy) return;
		this.memory?.writeFills();
		const action = this.action();
		this.script.step(
			keyword === "assert_return" && action.startsWith("(module") ? action : `(${keyword} ${action}${expected})`,
		);
		// Until the start function has ended, nothing outside can reach what the module defines.
		const isReachable = (/** @type {Entity} */ entity) => !this.isStarting || entity.from !== undefined;
		this.memory?.leave(isReachable(this.memory.entity));
		for (const table of this.tables) table.leave(isReachable(table.entity));
		for (const known of this.globals) {
			const { value } = known.global;
			if (!Object.is(value, known.value) && isReachable(known.entity))
				this.script.expectGlobal(known.entity, value);
			known.value = value;
		}
		if (!this.depth) this.script.checkNotes();
		this.isInside = this.isAborting = false;
		this.cross(this.script.stoppedBy ? 1 : 0);
	}

	/** @param {number} index */
	expectEntry(index) {
		const signature = this.description.signatures[this.description.functions[index]];
		if (!signature) return this.stop("it is called with a vector, or a reference that is not the host's");
		let callee = this.callees.get(index);
		if (!callee) {
			const target = this.exports[`${HIDDEN}functions`].get(index);
			this.callees.set(index, (callee = { target, name: this.nameOfExport(index, signature) }));
		}
		const { target, name } = callee;
		this.pendingCall = (values) => {
			const given = values.map((value, i) => convert(signature.params[i], value));
			const spelled = this.script.given(signature.params, given);
			return this.callIn(
				() => (name ? `(invoke ${name}${spelled})` : this.indirectCall(target, signature, spelled)),
				signature,
				target,
				given,
			);
		};
	}

	/**
	 * @param {number} index
	 * @param {Signature} signature
	 */
	nameOfExport(index, signature) {
		const entity = this.description.exports.find((each) => each.kind === "function" && each.index === index);
		if (!entity || this.isStarting) return "";
		if (!hasReference(signature)) return `$module ${quote(entity.name)}`;
		return this.script.accessor([entity], entity.name, signature, `call $function${index}`);
	}

	/**
	 * @param {Function} target
	 * @param {Signature} signature
	 * @param {string} spelled The arguments.
	 */
	indirectCall(target, { params, results }, spelled) {
		const table = this.tables.find((each) => each.entity.type === "funcref" && each.placeOf(target) >= 0);
		if (!table) {
			this.stop("the host calls a function that is neither exported nor in a table");
			return "";
		}
		const [{ index }, type] = [table.entity, typeOf({ params, results })];
		const withPlace = { params: [...params, "i32"], results };
		const accessor = this.script.accessor(
			[table.entity],
			`call table ${index}${type}`,
			withPlace,
			`call_indirect $table${index}${type}`,
		);
		return `(invoke ${accessor}${spelled} (i32.const ${table.placeOf(target)}))`;
	}

	/**
	 * @param {() => string} action
	 * @param {Signature} signature
	 * @param {Function} target
	 * @param {unknown[]} values
	 */
	callIn(action, { results }, target, values) {
		this.enter(action);
		let returned;
		try {
			returned = target(...values);
		} catch (error) {
			this.leaveBy(error);
			throw error;
		}
		this.lastException = NOTHING;
		this.leave("assert_return", this.script.expected(results, results.length > 1 ? returned : [returned]));
		return returned;
	}

	/** @param {any} error */
	leaveBy(error) {
		if (isOutOfStack(error)) return this.stop("it ran out of stack, which happens at another depth on each engine");
		const isTrap = error instanceof this.engine.RuntimeError && !this.thrownByHost.has(error);
		if (isTrap) traps.add(error);
		const isOwn = !this.isAborting && error instanceof this.engine.Exception;
		this.lastException = isOwn ? error : NOTHING;
		if (this.isAborting) this.leave("assert_trap", ' "unreachable"');
		else if (isTrap) this.leave("assert_trap", error.message === "unreachable" ? ' "unreachable"' : ' "any trap"');
		else this.leave("assert_exception", "");
	}

	/**
	 * @param {Table} table
	 * @param {number} at
	 * @param {number} signature
	 */
	isForeign(table, at, signature) {
		const names = table.standInAt(at, signature);
		if (!names) return false;
		const caller = this.exports[`${HIDDEN}call ${table.entity.index} ${signature}`];
		const target = (/** @type {unknown[]} */ ...values) => caller(...values, at);
		this.pendingCall = (values) => this.callOut(names, this.description.signatures[signature], target, values);
		return true;
	}

	/**
	 * @param {string} names Of the import.
	 * @param {Signature} signature
	 * @param {Function} target
	 * @param {unknown[]} values
	 */
	callOut(names, signature, target, values) {
		// The host can call an import too, if it finds it in a table or among the exports.
		if (!this.isInside || this.script.stoppedBy) return target(...values);
		this.depth++;
		this.leave("assert_import", ` ${names}${this.script.expected(signature.params, values)}`);
		this.lastException = NOTHING;
		let results;
		try {
			results = resultsOf(signature, target(...values));
		} catch (error) {
			this.depth--;
			this.enterBy(error);
			throw error;
		}
		this.depth--;
		const action = `(resume${this.script.given(signature.results, results)})`;
		this.enter(() => action);
		return results.length > 1 ? results : results[0];
	}

	/**
	 * Where nothing can catch it, an exception does just what a trap does, and every lane has those.
	 * @param {any} error That an import has thrown.
	 */
	enterBy(error) {
		if (Object(error) === error) this.thrownByHost.add(error);
		this.isAborting = !this.description.hasHandlers || traps.has(error);
		const stepsBefore = this.script.steps;
		const action = this.isAborting ? "(abort)" : "(throw)";
		this.enter(() => action);
		const isOwn = error instanceof this.engine.Exception || this.lastException !== NOTHING;
		if (!this.isAborting && isOwn && (error !== this.lastException || this.script.steps !== stepsBefore))
			this.stop("an import throws an exception with a tag, other than the one that its last call threw");
	}
}

module.exports = { WatchedInstance };
