// The driver for V8, in Node. To import Node's modules, and not require them, would add an eighth to its start.
const { Buffer } = require("node:buffer");
const { readFileSync, readSync, writeFileSync, writeSync } = require("node:fs");
const { versions } = require("node:process");

const block = Buffer.alloc(1 << 16);
let unread = "";

// Node's streams are asynchronous, and an import's call must wait for its answer.
function readLine() {
	let line = "";
	while (!unread.includes("\n")) {
		line += unread;
		unread = block.toString("latin1", 0, readSync(0, block));
		if (!unread) return "";
	}
	const end = unread.indexOf("\n");
	line += unread.slice(0, end);
	unread = unread.slice(end + 1);
	return line;
}

/** @param {WebAssembly.Module} sample */
function describe(sample) {
	const f = /** @type {Function} */ (new WebAssembly.Instance(sample, { m: { f: () => 0 } }).exports.f);
	f();
	// This syntax needs --allow-natives-syntax. Before V8 10 what was not Liftoff was TurboFan.
	const isLiftoff = new Function("f", "return %IsLiftoffFunction(f)")(f);
	const isTurboFan = parseInt(versions.v8) < 10 || new Function("f", "return %IsTurboFanFunction(f)")(f);
	const tier = isLiftoff ? "liftoff" : isTurboFan ? "turbofan" : "interpreter";
	return `${tier} V8 ${versions.v8}, in Node ${versions.node}`;
}

/** @type {Parameters<typeof import("../../../tools/driver/driver.mjs").serve>[0]} */
const shell = {
	readLine,
	printLine: (line) => writeSync(1, `${line}\n`),
	readFile: (path) => readFileSync(path),
	writeFile: (path, bytes) => writeFileSync(path, bytes, { flag: "r+" }),
	describe,
	traps: [
		[/^Maximum call stack size exceeded/, "call stack exhausted"],
		// `array.init_data` checks the segment before the array, and both may be too short.
		[/^data segment out of bounds/, "out of bounds memory access|out of bounds array access"],
		[/^memory access out of bounds|data segment.* out of bounds/, "out of bounds memory access"],
		[/unaligned accesses/, "unaligned atomic"],
		[/^(divide|remainder) by zero/, "integer divide by zero"],
		[/^divide result unrepresentable/, "integer overflow"],
		[/^float unrepresentable/, "integer overflow|invalid conversion to integer"],
		// So does `array.init_elem`.
		[/^element segment out of bounds/, "out of bounds table access|out of bounds array access"],
		[/table index is out of bounds|element segment.* out of bounds|table initializer/, "out of bounds table access"],
		[/function signature mismatch/, "uninitialized element|indirect call type mismatch"],
		[/^null function/, "uninitialized element"],
		[/^dereferencing a null pointer|^rethrowing null value/, "null reference"],
		[/^illegal cast/, "cast failure"],
		// `array.copy` checks the bounds of one array before it looks whether the other is null.
		[/^array element access out of bounds/, "out of bounds array access|null reference"],
	],
};
import("../../../tools/driver/driver.mjs").then(({ serve }) => serve(shell));
