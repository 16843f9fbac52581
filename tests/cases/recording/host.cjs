// Uses library.wasm, and prints all that it sees of it.
const bytes = require("node:fs").readFileSync("library.wasm");
const memory = new WebAssembly.Memory({ initial: 1, maximum: 4 });
const level = new WebAssembly.Global({ value: "i64", mutable: true }, 5n);
const words = () => new Int32Array(memory.buffer);
words()[1] = 41;

const env = {
	memory,
	level,
	base: 100,
	started: (number) => String(number + 1),
	ask(number, half) {
		library.sum(100, 5);
		words()[75] = 7003;
		return half * number;
	},
	attempt(place) {
		try {
			return library.functions.get(place)(9);
		} catch (error) {
			return error.length;
		}
	},
	fail() {
		throw "given up";
	},
};
const compiled = new WebAssembly.Module(bytes);
const instance = new WebAssembly.Instance(compiled, { env, objects: { pair: (first, second) => [first, second] } });
const library = instance.exports;
console.log(Object.keys(library), library.sum.name, library.sum.length, instance instanceof WebAssembly.Instance);
console.log(WebAssembly.Module.exports(compiled).length, words()[2], process.env.OUT, process.env.INTO, process.env.SHELL);

memory.grow(1);
new Uint8Array(memory.buffer).set(Array.from({ length: 2000 }, (_, i) => (i * i) >> 3), 65000);
console.log(library.sum(65000, 2000), library.calls.value);
library.store(510);
library.copy(1000, 65010, 600);
library.calls.value = 100;
level.value = -9n;
console.log(library.level(), library.ask(0.5), library.ask(NaN), library.calls.value);
console.log(library.attempt(0), library.attempt(1));

// This is how Emscripten puts a function of the host's in a table.
const adapter = Buffer.from("0061736d0100000001060160017f017f02070101650166000007050101660000", "hex");
library.functions.set(2, new WebAssembly.Instance(new WebAssembly.Module(adapter), { e: { f: (x) => x + library.sum(100, 1) } }).exports.f);
library.functions.set(library.functions.grow(1), library.functions.get(0));
library.functions.set(0, library.divide);
console.log(library.indirect(2), library.indirect(3), library.indirect(0));

library.objects.grow(1, "kept");
console.log(library.pair({ a: 1 }), library.objects.get(0), library.pair(null));
for (const bad of [() => library.divide(0), () => library.functions.get(1)(3)]) {
	try {
		bad();
	} catch (error) {
		console.log(String(error));
	}
}
