// Puts the recorder behind a realm's WebAssembly object. The program gets its own module, with one
// custom section more, and instances of the copy that module-watch makes, less what that adds.
"use strict";

const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { isAnyArrayBuffer } = require("node:util").types;
const { WatchedInstance } = require("./instance.cjs");
const { Script } = require("./script.cjs");
const settings = require("./settings.cjs");
const spool = require("./spool.cjs");

/**
 * The realm's own functions, and the most that each memory or table may grow to.
 * @typedef {typeof WebAssembly & { Exception: Function, JSTag?: unknown, maximums: WeakMap<object, number> }} Engine
 */

/**
 * @typedef {object} Watched
 * @property {string} origin The digest and the name of the module.
 * @property {import("./types.cjs").Description} description
 * @property {WebAssembly.Module} module
 * @property {WebAssembly.Module} hooks
 */

/** It travels with a module, even to another thread, and holds its origin. */
const SECTION = "wastgate.origin";
const MOST_MODULE_MIB = 16;
const WATCHER = `${settings.bin}/module-watch`;

const maximums = /** @type {WeakMap<object, number>} */ (new WeakMap());
/** The exports that the program sees of each instance that is watched. */
const shownExports = new WeakMap();
const patched = new WeakSet();

/** The files of the functions that have led here, from the innermost, but for the recorder's. */
function callers() {
	const { prepareStackTrace, stackTraceLimit } = Error;
	Object.assign(Error, {
		stackTraceLimit: 20,
		prepareStackTrace: (/** @type {Error} */ _, /** @type {unknown} */ sites) => sites,
	});
	const sites = /** @type {NodeJS.CallSite[]} */ (/** @type {unknown} */ (new Error().stack));
	Object.assign(Error, { prepareStackTrace, stackTraceLimit });
	return sites.map((site) => site.getFileName() ?? "").filter((file) => file && !file.startsWith(__dirname));
}

/** A module is named after the package or the file that compiles it. Node's own get no name. */
function nameByCaller() {
	const files = callers();
	if (files[0]?.startsWith("node:internal/deps/")) return "";
	const file = files.find((each) => !each.startsWith("node:")) ?? "";
	const name = /.*node_modules\/(?:@[^/]+\/)?([^/]+)/.exec(file)?.[1] ?? path.parse(file).name;
	return (
		(settings.name || name)
			.replace(/[^\w.-]+/g, "_")
			.replace(/^[._-]+|_+$/g, "")
			.slice(0, 60) || "module"
	);
}

/**
 * Reads each import once, in the engine's order.
 * @param {import("./types.cjs").Entity[]} imports
 * @param {any} object
 */
const valuesOf = (imports, object) => imports.map(({ from = "", name }) => object?.[from]?.[name]);

/** @param {unknown} value It may be of another realm. */
const isModule = (value) => Object.prototype.toString.call(value) === "[object WebAssembly.Module]";

/**
 * @param {any} namespace
 * @returns {any} A copy, even of the properties that are not enumerable.
 */
const functionsOf = (namespace) =>
	Object.fromEntries(Object.getOwnPropertyNames(namespace).map((name) => [name, namespace[name]]));

/** @param {any} namespace */
function patch(namespace) {
	if (!namespace || patched.has(namespace)) return;
	patched.add(namespace);
	/** @type {Engine & Record<string, any>} */
	const engine = {
		...functionsOf(namespace),
		maximums,
	};
	/** @type {Map<string, Watched | string>} By origin: it is ready, or why it cannot be. */
	const prepared = new Map();

	/**
	 * Keeps a valid module for its script, and gives the bytes to compile in its place.
	 * @param {any} source
	 * @param {string} name
	 */
	function marked(source, name) {
		if (!name || !(ArrayBuffer.isView(source) || isAnyArrayBuffer(source))) return source;
		const bytes = ArrayBuffer.isView(source)
			? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
			: new Uint8Array(source);
		if (!engine.validate(/** @type {BufferSource} */ (bytes))) return source;
		const digest = spool.digestOf(bytes);
		spool.keep(`${digest}.wasm`, bytes);
		const content = Buffer.from(`${SECTION}${digest} ${name}`);
		return Buffer.concat([bytes, Uint8Array.of(0, content.length + 1, SECTION.length), content]);
	}

	/**
	 * @param {string} origin
	 * @returns {Watched | string}
	 */
	function prepare(origin) {
		const file = `${spool.folder}/${origin.split(" ")[0]}.wasm`;
		const stem = `${spool.folder}/${spool.thread}`;
		try {
			if (readFileSync(file).length > MOST_MODULE_MIB << 20)
				return `it is larger than the limit of ${MOST_MODULE_MIB} MiB`;
			const { status, stdout, stderr, error } = spawnSync(WATCHER, [file, stem], { encoding: "utf8" });
			if (status !== 0) return error?.message ?? (stdout || stderr.trim() || "module-watch failed");
			const description = JSON.parse(readFileSync(`${stem}.json`, "utf8"));
			const [module, hooks] = ["watched", "hooks"].map(
				(part) => new engine.Module(readFileSync(`${stem}.${part}.wasm`)),
			);
			return { origin, description, module, hooks };
		} catch (error) {
			return `no copy could be made to watch it: ${/** @type {Error} */ (error).message}`;
		}
	}

	/**
	 * @param {any[]} values Those of `new WebAssembly.Instance`.
	 * @param {Function} target
	 */
	function instantiate(values, target = engine.Instance) {
		const [module, importObject] = values;
		const plainly = () => Reflect.construct(engine.Instance, values, target);
		const section = isModule(module) ? engine.Module.customSections(module, SECTION).pop() : undefined;
		if (!section) return plainly();
		const origin = Buffer.from(section).toString();
		const watched = prepared.get(origin) ?? prepare(origin);
		prepared.set(origin, watched);
		const unwatched = (/** @type {string} */ reason) => {
			const instance = plainly();
			new Script(origin, []).stop(reason);
			return instance;
		};
		if (typeof watched === "string") return unwatched(watched);
		const { imports, exports, hasCode } = watched.description;
		// Such a module only makes a host's function fit for a table.
		if (!hasCode) return plainly();
		if (imports.length !== engine.Module.imports(module).length)
			return unwatched("the engine provides some of its imports itself");
		const given = valuesOf(imports, importObject);
		if (imports.some(({ kind }, i) => kind === "function" && typeof given[i] !== "function"))
			return unwatched("an import may suspend it");

		const follower = new WatchedInstance(engine, watched);
		let instance;
		try {
			instance = follower.instantiate(given);
		} catch (error) {
			// The program is to get the engine's own words for this, if it is the program's doing.
			follower.script.discard();
			return unwatched(`its copy could not be instantiated: ${/** @type {Error} */ (error).message}`);
		}
		const shown = Object.create(null);
		for (const { name } of exports) shown[name] = follower.exports[name];
		shownExports.set(instance, Object.freeze(shown));
		follower.start();
		return Object.setPrototypeOf(instance, target.prototype);
	}

	/**
	 * @param {string} name
	 * @param {ProxyHandler<any>} handler
	 */
	function replace(name, handler) {
		if (!namespace[name]) return;
		namespace[name] = new Proxy(namespace[name], handler);
		if (handler.construct) engine[name].prototype.constructor = namespace[name];
	}

	/** @type {(source: any, name: string, options: unknown[]) => Promise<WebAssembly.Module>} */
	const compile = (source, name, options) =>
		Reflect.apply(engine.compile, namespace, [marked(source, name), ...options]);
	/** @type {typeof compile} The engine still reads the response, since it may refuse it. */
	const compileStreaming = async (source, name, options) => {
		const response = await source;
		const copy = response?.bodyUsed === false ? response.clone() : undefined;
		const module = await Reflect.apply(engine.compileStreaming, namespace, [response, ...options]);
		return copy ? compile(await copy.arrayBuffer(), name, options) : module;
	};
	/** @type {(compiling: Promise<WebAssembly.Module>, imports: unknown) => Promise<unknown>} */
	const withInstance = (compiling, imports) =>
		compiling.then((module) => ({ module, instance: instantiate([module, imports]) }));

	replace("Module", {
		construct: (Module, [source, ...options], target) =>
			Reflect.construct(Module, [marked(source, nameByCaller()), ...options], target),
	});
	replace("Instance", { construct: (_, values, target) => instantiate(values, target) });
	replace("compile", { apply: (_, __, [source, ...options]) => compile(source, nameByCaller(), options) });
	replace("compileStreaming", {
		apply: (_, __, [source, ...options]) => compileStreaming(source, nameByCaller(), options),
	});
	replace("instantiate", {
		apply: (_, __, [source, imports, ...options]) =>
			isModule(source)
				? Promise.resolve().then(() => instantiate([source, imports]))
				: withInstance(compile(source, nameByCaller(), options), imports),
	});
	replace("instantiateStreaming", {
		apply: (_, __, [source, imports, ...options]) =>
			withInstance(compileStreaming(source, nameByCaller(), options), imports),
	});
	for (const name of ["Memory", "Table"])
		replace(name, {
			construct(constructor, values, target) {
				const made = Reflect.construct(constructor, values, target);
				if (values[0].maximum !== undefined) maximums.set(made, Math.trunc(Number(values[0].maximum)));
				return made;
			},
		});

	const { get } = /** @type {{ get: () => unknown }} */ (
		Object.getOwnPropertyDescriptor(engine.Instance.prototype, "exports")
	);
	Object.defineProperty(engine.Instance.prototype, "exports", {
		get: new Proxy(get, { apply: (_, instance) => shownExports.get(instance) ?? get.call(instance) }),
	});
}

module.exports = { patch };
