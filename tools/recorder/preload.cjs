// Node loads this first in each process and worker of a command that is being recorded.
"use strict";

const childProcess = require("node:child_process");
const vm = require("node:vm");
const workerThreads = require("node:worker_threads");
const { patch } = require("./api.cjs");
const { option } = require("./settings.cjs");

/** Each context has a WebAssembly of its own. Test runners such as Jest run their tests in one. */
function followIntoContexts() {
	const { runInContext } = vm.Script.prototype;
	const finder = new vm.Script("globalThis.WebAssembly");
	const patchContext = (/** @type {vm.Context} */ context) => {
		patch(runInContext.call(finder, context));
		return context;
	};
	vm.createContext = new Proxy(vm.createContext, {
		apply: (create, self, values) => patchContext(Reflect.apply(create, self, values)),
	});
	vm.Script.prototype.runInContext = new Proxy(runInContext, {
		apply(run, script, values) {
			if (Object(values[0]) === values[0] && vm.isContext(values[0])) patchContext(values[0]);
			return Reflect.apply(run, script, values);
		},
	});
}

/** @param {any} value An argument, which may be options with an environment that lacks the recorder. */
function withRecorder(value) {
	if (typeof value?.env !== "object" || !value.env || value.env.NODE_OPTIONS?.includes?.(option)) return value;
	return { ...value, env: { ...value.env, NODE_OPTIONS: `${option} ${value.env.NODE_OPTIONS ?? ""}` } };
}

/**
 * @param {any} library
 * @param {string[]} starters
 */
function followIntoChildren(library, starters) {
	for (const name of starters)
		library[name] = new Proxy(library[name], {
			apply: (start, self, values) => Reflect.apply(start, self, values.map(withRecorder)),
			construct: (start, values, target) => Reflect.construct(start, values.map(withRecorder), target),
		});
}

patch(globalThis.WebAssembly);
followIntoContexts();
followIntoChildren(childProcess, ["exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"]);
followIntoChildren(workerThreads, ["Worker"]);
