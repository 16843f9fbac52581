// The driver for any engine with the standard JavaScript API. docs/drivers.md describes the requests
// and the answers. It passes i32, i64 and externref: JavaScript's numbers do not keep a NaN's bits.

/**
 * What the standard leaves to each engine and its shell.
 * @typedef {object} Shell
 * @property {() => string} readLine The next line of standard input, or "" at its end.
 * @property {(line: string) => void} printLine It must flush.
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, bytes: Uint8Array) => void} writeFile
 * @property {(sample: WebAssembly.Module) => string} describe Gives "BACK-END NAME VERSION". The
 *     sample exports "f", which returns the i32 that its import "m" "f" gives.
 * @property {[RegExp, string][]} traps The engine's messages, and the spec's words for each.
 */

/** @type {Shell} */
let shell;
/** @type {WebAssembly.Module} */
let compiled;
/** Instances of one module share its code, which an engine may have optimised by now. */
const modules = /** @type {Map<string, WebAssembly.Module>} */ (new Map());
/** The exports of each instance or host, by index. */
const instances = /** @type {Map<string, any[]>} */ (new Map());
/** The object for each of the script's host references. */
const references = /** @type {Map<string, object>} */ (new Map());
/** Of the request that is under way. */
let tag = "";
/** @type {unknown} What the last call ended with, if it threw. */
let thrown;

/** An exception that no module threw. */
class HostException {}
class HostReference {
	/** @param {string} word */
	constructor(word) {
		this.word = word;
	}
}

/** @param {string} digits */
function bytesOf(digits) {
	const digit = (/** @type {number} */ at) => (digits.charCodeAt(at) & 15) + 9 * (digits.charCodeAt(at) >> 6);
	return new Uint8Array(digits.length / 2).map((_, i) => 16 * digit(2 * i) + digit(2 * i + 1));
}

// (func $f (import "m" "f") (result i32))
// (func (export "f") (result i32) (call $f)) (func (export "t") (result i32) (unreachable))
const SAMPLE =
	"0061736d01000000 0105016000017f 020701016d01660000 0303020000 0709020166000101740002 0a0a02040010000b0300000b";
const sample = () => new WebAssembly.Module(bytesOf(SAMPLE.replaceAll(" ", "")));

/** @param {string} list */
const typesIn = (list) => (list === "-" ? [] : list.split(","));

/**
 * @param {string} types
 * @param {string[]} words
 */
function valuesOf(types, words) {
	return typesIn(types).map((type, i) => {
		const word = words[i];
		if (type !== "externref") return type === "i64" ? BigInt(word) : Number(word);
		if (word !== "0" && !references.has(word)) references.set(word, new HostReference(word));
		return references.get(word) ?? null;
	});
}

/**
 * @param {string} types
 * @param {unknown[]} values
 */
function wordsOf(types, values) {
	return typesIn(types).map((type, i) => {
		const value = values[i];
		if (type !== "externref") return value;
		return value instanceof HostReference ? value.word : Number(value !== null);
	});
}

/**
 * @param {string} instance
 * @param {string} index
 */
function exportOf(instance, index) {
	const exports = instances.get(instance);
	if (!exports) throw new Error(`there is no instance ${instance}`);
	return exports[Number(index)];
}

/** @param {string[]} words */
const memoryOf = ([instance, index]) => /** @type {ArrayBuffer} */ (exportOf(instance, index).buffer);

/**
 * A function that passes its call to wastgate, and serves requests until it is told how to end.
 * @param {string} host
 * @param {string[]} declaration
 */
function relay(host, [index, params, results]) {
	return (/** @type {unknown[]} */ ...values) => {
		shell.printLine([tag, "import", host, index, ...wordsOf(params, values)].join(" "));
		thrown = undefined;
		const [ending, ...words] = serveRequests();
		if (ending === "throw") throw thrown ?? new HostException();
		if (ending !== "resume") trap();
		const given = valuesOf(results, words);
		return given.length === 1 ? given[0] : given;
	};
}

/** No handler in a module can catch a real trap, as it could an error of our making. */
function trap() {
	const { exports } = new WebAssembly.Instance(sample(), { m: { f: () => 0 } });
	/** @type {Function} */ (exports.t)();
}

/** @type {Record<string, (words: string[]) => unknown[] | void>} */
const requests = {
	start() {},
	describe: () => [shell.describe(sample())],
	compile(words) {
		const path = words.join(" ");
		compiled = modules.get(path) ?? new WebAssembly.Module(shell.readFile(path));
		modules.set(path, compiled);
	},
	instantiate([number, ...links]) {
		const imports = links.flatMap((_, i) => (i % 2 ? [] : [exportOf(links[i], links[i + 1])]));
		// Imports are looked up in order, so their names do not matter.
		const provider = new Proxy({}, { get: () => imports.shift() });
		const { exports } = new WebAssembly.Instance(compiled, new Proxy({}, { get: () => provider }));
		// They come named by their indices, and so in order.
		instances.set(number, Object.values(exports));
	},
	call([instance, index, params, results, ...words]) {
		const given = exportOf(instance, index)(...valuesOf(params, words));
		return wordsOf(results, results.includes(",") ? given : [given]);
	},
	get: ([instance, index, type]) => wordsOf(type, [exportOf(instance, index).value]),
	host([number, ...words]) {
		const functions = [];
		for (let i = 0; i < words.length; i += 3) functions[Number(words[i])] = relay(number, words.slice(i, i + 3));
		instances.set(number, functions);
		return ["relays"];
	},
	size: (words) => [memoryOf(words).byteLength],
	read(words) {
		shell.writeFile(words[4], new Uint8Array(memoryOf(words), Number(words[2]), Number(words[3])));
	},
	fill: (words) => new Uint8Array(memoryOf(words), Number(words[2])).set(bytesOf(words[3])),
};

/**
 * @param {unknown} error
 * @param {string} verb
 */
function failure(error, verb) {
	if (!(error instanceof Error)) return "exception";
	// Some messages end with the line of ours that ran, or begin with the call that failed.
	const message = error.message.split("\n")[0].replace(/ \(evaluating .*|^WebAssembly\.\w+\(\): /g, "");
	if (error instanceof WebAssembly.LinkError) return `unlinkable ${message}`;
	if (verb === "compile") return `refused ${message}`;
	const known = shell.traps.find(([pattern]) => pattern.test(message));
	if (known || error instanceof WebAssembly.RuntimeError) return `trap ${known?.[1] ?? message}`;
	const lacksRoom = error instanceof RangeError || error instanceof WebAssembly.CompileError;
	return `${lacksRoom ? "refused" : "crash"} ${message}`;
}

/**
 * @param {string} verb
 * @param {string[]} words
 */
function answer(verb, words) {
	if (!Object.keys(requests).includes(verb)) return "unsupported the driver does not know this request";
	try {
		const results = requests[verb](words) ?? [];
		if (verb === "call") thrown = undefined;
		return ["ok", ...results].join(" ");
	} catch (error) {
		thrown = error;
		return failure(error, verb);
	}
}

/** @returns {string[]} The words of the line that ends an import's call; none at the end of input. */
function serveRequests() {
	const outerTag = tag;
	for (let line; (line = shell.readLine()); tag = outerTag) {
		const [ownTag, verb, ...words] = line.split(" ");
		if (ownTag === outerTag) return [verb, ...words];
		tag = ownTag;
		shell.printLine(`${ownTag} ${answer(verb, words)}`);
	}
	return [];
}

/** @param {Shell} engine */
export function serve(engine) {
	shell = engine;
	serveRequests();
}
