// The driver for JavaScriptCore, in its own shell.
import { serve } from "../../../tools/driver/driver.mjs";

/** What that shell adds to the language. */
const shell = /** @type {any} */ (globalThis);

/** @param {WebAssembly.Module} sample */
function describe(sample) {
	// Each of the shell's probes tells of the function that imports and calls it.
	const ask = (/** @type {Function} */ f) =>
		/** @type {Function} */ (new WebAssembly.Instance(sample, { m: { f } }).exports.f)();
	// The first call is the warm-up, after which another instance runs the same tier for good.
	const isCompiled = ask(shell.callerIsBBQOrOMGCompiled);
	const isOptimised = ask(shell.$vm.omgTrue) === 1;
	return `${isOptimised ? "omg" : isCompiled ? "bbq" : "interpreter"} JavaScriptCore`;
}

serve({
	readLine: shell.readline,
	printLine: shell.print,
	readFile: (path) => shell.readFile(path, "binary"),
	writeFile: shell.writeFile,
	describe,
	traps: [
		[/^Maximum call stack size exceeded|^Stack overflow/, "call stack exhausted"],
		[/^Unreachable code/, "unreachable"],
		[/^Out of bounds array.init_data/, "out of bounds array access|out of bounds memory access"],
		[/^Out of bounds array.init_elem/, "out of bounds array access|out of bounds table access"],
		// It says this too of a wait or a notify that is unaligned.
		[/^Out of bounds memory access/, "out of bounds memory access|unaligned atomic"],
		[/^Out of bounds memory|array.new_data|data segment/i, "out of bounds memory access"],
		[/^Unaligned memory/, "unaligned atomic"],
		[/^Division by zero/, "integer divide by zero"],
		[/^Integer overflow/, "integer overflow"],
		[/^Out of bounds Trunc/, "integer overflow|invalid conversion to integer"],
		[/^Out of bounds (table|call_indirect)|array.new_elem|element segment|^Element is trying/, "out of bounds table access"],
		[/null table entry/, "uninitialized element"],
		[/signature that does not match/, "indirect call type mismatch"],
		[/null reference/, "null reference"],
		[/^ref.cast failed/, "cast failure"],
		[/^Out of bounds array/, "out of bounds array access"],
	],
});
