// Finds what the host did to a table, in the way that memory.cjs does for a memory. Another instance
// that shares the table counts as the host, and a function of its as foreign.
"use strict";

const { WRITES } = require("./memory.cjs");
const { typeOf } = require("./script.cjs");

/** @typedef {import("./types.cjs").Entity} Entity */
/** @typedef {InstanceType<typeof import("./instance.cjs").WatchedInstance>} WatchedInstance */

/** In a shadow, it stands for any foreign function that is called with this signature. */
class Foreign {
	/**
	 * @param {number} signature
	 * @param {string} names Of the import that stands for it.
	 */
	constructor(signature, names) {
		this.signature = signature;
		this.names = names;
	}
}

class WatchedTable {
	/** How each element has been touched since the host last ran. */
	touched = /** @type {Map<number, number>} */ (new Map());
	/** Where each of the module's functions was last seen in the shadow. */
	places = /** @type {Map<unknown, number>} */ (new Map());

	/**
	 * @param {WatchedInstance} owner
	 * @param {Entity} entity
	 * @param {WebAssembly.Table} table
	 * @param {Uint8Array} marks For each element, whether it has been found not to be foreign.
	 */
	constructor(owner, entity, table, marks) {
		this.owner = owner;
		this.script = owner.script;
		this.entity = entity;
		this.table = table;
		this.marks = marks;
		this.shadow = /** @type {unknown[]} */ (new Array(table.length).fill(null));
	}

	/**
	 * @param {number} start
	 * @param {number} count
	 */
	takeSegment(start, count) {
		for (let at = start; at < start + count; at++) this.shadow[at] = this.table.get(at);
	}

	/** @param {unknown} target */
	placeOf(target) {
		if (this.shadow[this.places.get(target) ?? -1] !== target) this.places.set(target, this.shadow.indexOf(target));
		return this.places.get(target) ?? -1;
	}

	enter() {
		const [had, has] = [this.shadow.length, this.table.length];
		if (has === had) return;
		this.shadow.length = has;
		this.shadow.fill(null, had);
		const before = `drop ref.null ${this.entity.type.replace("ref", "")} local.get 0 `;
		this.script.access(this.entity, "grow", { params: ["i32"], results: ["i32"] }, [has - had], [had], before);
	}

	/**
	 * @param {number} at
	 * @param {Entity[]} others That the reference names.
	 * @param {string} name
	 * @param {string} reference An instruction.
	 */
	writeSet(at, others, name, reference) {
		const { index } = this.entity;
		const entities = [this.entity, ...others];
		if (reference.startsWith("ref.func"))
			this.script.add(this.script.helperWith(entities), `(elem declare ${reference.slice(4)})`);
		const signature = { params: ["i32"], results: [] };
		const accessor = this.script.accessor(
			entities,
			`set table ${index} to ${name}`,
			signature,
			`${reference} table.set $table${index}`,
		);
		this.script.step(`(assert_return (invoke ${accessor} (i32.const ${at})))`);
	}

	/**
	 * Writes how the host has set an element, if it has.
	 * @param {number} at
	 * @returns {boolean} False if it holds a foreign function.
	 */
	follow(at) {
		const element = this.table.get(at);
		if (this.touched.has(at) || at >= this.shadow.length || Object.is(element, this.shadow[at])) return true;
		const exported = this.owner.exportsByValue.get(element);
		const source = this.owner.tables.find(
			(table) => table.entity.type === "funcref" && table.placeOf(element) >= 0,
		);
		if (this.entity.type === "externref") {
			this.script.access(this.entity, "set", { params: ["i32", "externref"], results: [] }, [at, element]);
		} else if (element === null) {
			this.writeSet(at, [], "null", "ref.null func");
		} else if (exported) {
			this.writeSet(at, [exported], `function ${exported.index}`, `ref.func $function${exported.index}`);
		} else if (source) {
			const [place, { index }] = [source.placeOf(element), source.entity];
			this.writeSet(
				at,
				[source.entity],
				`element ${place} of table ${index}`,
				`i32.const ${place} table.get $table${index}`,
			);
		} else {
			return false;
		}
		this.shadow[at] = element;
		return true;
	}

	/**
	 * @param {number} start
	 * @param {number} count
	 * @param {number} access
	 */
	touch(start, count, access) {
		if (start + count > this.table.length) return;
		for (let at = start; at < start + count; at++) {
			if (access !== WRITES && !this.follow(at))
				this.owner.stop("it takes another instance's function out of a table");
			this.touched.set(at, Math.max(access, this.touched.get(at) ?? 0));
		}
	}

	/**
	 * For the target of a call.
	 * @param {number} at
	 * @param {number} signature
	 * @returns {string} If it is foreign, the import that stands for it.
	 */
	standInAt(at, signature) {
		if (at >= this.table.length) return "";
		if (this.follow(at)) {
			this.marks[at] = 1;
			if (!this.touched.has(at)) this.touched.set(at, 0);
			return "";
		}
		const known = this.shadow[at];
		if (known instanceof Foreign && known.signature === signature) return known.names;
		const type = this.script.signatures[signature];
		if (!type) {
			this.owner.stop("it passes another instance a vector, or a reference that is not the host's");
			return "";
		}
		const name = `table ${this.entity.index} element ${at}${typeOf(type)}`;
		const { id, names } = this.script.standIn(this.script.helperWith([this.entity]), name, type);
		this.writeSet(at, [], id, `ref.func ${id}`);
		this.shadow[at] = new Foreign(signature, names);
		return names;
	}

	/** @param {boolean} isReachable */
	leave(isReachable) {
		this.takeSegment(this.shadow.length, this.table.length - this.shadow.length);
		for (const [at, access] of this.touched) {
			this.marks[at] = 0;
			if (access !== WRITES) continue;
			this.takeSegment(at, 1);
			if (isReachable && this.entity.type === "externref")
				this.script.access(
					this.entity,
					"get",
					{ params: ["i32"], results: ["externref"] },
					[at],
					[this.shadow[at]],
				);
		}
		this.touched.clear();
	}
}

module.exports = { WatchedTable };
