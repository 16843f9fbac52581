// Finds what the host wrote to a memory, without comparing all of it each time that the host has run.
// A shadow holds what the memory will hold in a replay. When the module first touches a line after
// the host has run, that line is compared, and what differs is the host's doing.
"use strict";

/** @typedef {InstanceType<typeof import("./script.cjs").Script>} Script */

const PAGE = 1 << 16;
const LINE = 256; // as in module-watch
const LINE_WORDS = LINE / 4;
const WRITES = 2;
/** So few bytes between two changes are written with them. */
const LONGEST_GAP = 64;
/** Of one checksum, so that an interpreter ends it in good time. */
const MOST_SUMMED = 4 << 20;

/** What lasts after the instance has gone, for a last look at all of the memory. */
class Shadow {
	words = new Int32Array(0);
	size = 0;
	/** For each page, whether it may hold anything but zeros. */
	isUsed = new Uint8Array(0);

	/**
	 * @param {Script} script
	 * @param {string} name The memory's instance and its name there.
	 */
	constructor(script, name) {
		this.script = script;
		this.name = name;
	}

	/** @param {number} size */
	reserve(size) {
		if (size <= this.words.byteLength) return;
		const old = this.words;
		this.words = new Int32Array(Math.min(Math.max(size / 4, 2 * old.length), 2 ** 30));
		this.words.set(old);
		const { isUsed } = this;
		this.isUsed = new Uint8Array(this.words.byteLength / PAGE);
		this.isUsed.set(isUsed);
	}

	/**
	 * Adds to a checksum as host_checksum does, in lib/wasm/instance-host.c.
	 * @param {number} sum
	 * @param {number} start
	 * @param {number} end
	 */
	add(sum, start, end) {
		const { words } = this;
		for (let page = start >>> 16; page * PAGE < end; page++) {
			const last = this.isUsed[page] ? Math.min(end, (page + 1) * PAGE) / 4 : 0;
			for (let at = Math.max(start, page * PAGE) / 4; at < last; at++) {
				if (words[at] === 0) continue;
				const mixed = Math.imul(sum ^ words[at], 0x9e3779b1);
				sum = ((mixed ^ (mixed >>> 15)) + (at << 2)) | 0;
			}
		}
		return sum;
	}

	/** @param {number[]} bounds Where each range starts and ends. */
	expect(bounds) {
		let [sum, summed, ranges] = [0, 0, ""];
		for (let i = 0; i < bounds.length; i += 2) {
			for (let start = bounds[i], end; start < bounds[i + 1]; start = end) {
				end = Math.min(bounds[i + 1], start + MOST_SUMMED - summed);
				sum = this.add(sum, start, end);
				ranges += ` ${start} ${end - start}`;
				summed += end - start;
				if (summed < MOST_SUMMED && end < bounds[bounds.length - 1]) continue;
				this.script.step(`(assert_return (checksum ${this.name}${ranges}) (i32.const ${sum >>> 0}))`);
				[sum, summed, ranges] = [0, 0, ""];
			}
		}
	}
}

/**
 * Adds a range to bounds that are in order, and joins it to the last if that is near enough.
 * @param {number[]} bounds
 * @param {number} start
 * @param {number} end
 */
function extend(bounds, start, end, gap = 0) {
	if (bounds.length && start <= bounds[bounds.length - 1] + gap) bounds[bounds.length - 1] = end;
	else bounds.push(start, end);
}

class WatchedMemory {
	words = new Int32Array(0);
	/** The lines that have been touched since the host last ran. */
	touched = /** @type {number[]} */ ([]);
	/** Of those that the host had changed, the first and the last byte that it changed. */
	changes = /** @type {[number, number][]} */ ([]);

	/**
	 * @param {Script} script
	 * @param {import("./types.cjs").Entity} entity
	 * @param {WebAssembly.Memory} memory
	 * @param {Uint8Array} marks For each line, how it has been touched.
	 */
	constructor(script, entity, memory, marks) {
		this.entity = entity;
		this.memory = memory;
		this.marks = marks;
		this.shadow = new Shadow(script, script.nameOf(entity));
		this.shadow.size = this.measure();
	}

	measure() {
		const { buffer } = this.memory;
		if (buffer.byteLength !== this.words.byteLength) {
			this.words = new Int32Array(buffer, 0, buffer.byteLength / 4);
			this.shadow.reserve(buffer.byteLength);
		}
		return buffer.byteLength;
	}

	/**
	 * @param {number} start
	 * @param {number} count
	 */
	takeSegment(start, count) {
		new Uint8Array(this.shadow.words.buffer).set(new Uint8Array(this.words.buffer, start, count), start);
		this.shadow.isUsed.fill(1, start >>> 16, Math.ceil((start + count) / PAGE));
	}

	/** The host has run, and the module is about to. */
	enter() {
		const { shadow } = this;
		const [had, has] = [shadow.size / PAGE, (shadow.size = this.measure()) / PAGE];
		if (has > had)
			shadow.script.access(this.entity, "grow", { params: ["i32"], results: ["i32"] }, [has - had], [had]);
	}

	/**
	 * @param {number} start
	 * @param {number} size
	 * @param {number} access
	 */
	touch(start, size, access) {
		// An access out of bounds touches nothing.
		if (start + size > this.words.length * 4 && start + size > this.measure()) return;
		for (let line = start >>> 8; line * LINE < start + size; line++) {
			if (this.marks[line] === 0) {
				this.touched.push(line);
				this.shadow.isUsed[(line * LINE) >>> 16] = 1;
				this.compare(line);
			}
			if (this.marks[line] < access) this.marks[line] = access;
		}
	}

	/** @param {number} line */
	compare(line) {
		const [now, was] = [this.words, this.shadow.words];
		let [first, last] = [line * LINE_WORDS, (line + 1) * LINE_WORDS - 1];
		while (first <= last && now[first] === was[first]) first++;
		if (first > last) return;
		while (now[last] === was[last]) last--;
		const [low, high] = [now[first] ^ was[first], now[last] ^ was[last]];
		this.changes.push([
			4 * first + ((31 - Math.clz32(low & -low)) >> 3),
			4 * last + ((31 - Math.clz32(high)) >> 3),
		]);
		for (let at = first; at <= last; at++) was[at] = now[at];
	}

	/** For when the module has run: writes what the host must be seen to have done before that. */
	writeFills() {
		if (!this.changes.length) return;
		const { shadow } = this;
		const bounds = /** @type {number[]} */ ([]);
		for (const [first, last] of this.changes.splice(0).sort((a, b) => a[0] - b[0]))
			extend(bounds, first, last + 1, LONGEST_GAP);
		for (let i = 0; i < bounds.length; i += 2)
			shadow.script.fill(
				shadow.name,
				bounds[i],
				new Uint8Array(shadow.words.buffer, bounds[i], bounds[i + 1] - bounds[i]),
			);
	}

	/**
	 * The module has run, and the host is about to.
	 * @param {boolean} isReachable
	 */
	leave(isReachable) {
		this.shadow.size = this.measure();
		const [now, was] = [this.words, this.shadow.words];
		const bounds = /** @type {number[]} */ ([]);
		const written = this.touched.filter((line) => this.marks[line] === WRITES).sort((a, b) => a - b);
		for (const line of written) {
			for (let at = line * LINE_WORDS; at < (line + 1) * LINE_WORDS; at++) was[at] = now[at];
			extend(bounds, line * LINE, (line + 1) * LINE);
		}
		for (const line of this.touched.splice(0)) this.marks[line] = 0;
		if (isReachable) this.shadow.expect(bounds);
	}
}

module.exports = { PAGE, WRITES, WatchedMemory };
