// Node loads this first in each process and worker of a command that is being recorded.
"use strict";

const vm = require("node:vm");
const { patch } = require("./api.cjs");

if (process.env.WASTGATE_SPOOL) {
	patch(globalThis.WebAssembly);

	// Each context has a WebAssembly of its own. Test runners such as Jest run their tests in one.
	const { runInContext } = vm.Script.prototype;
	const finder = new vm.Script("globalThis.WebAssembly");
	const patchContext = (/** @type {vm.Context} */ context) => {
		patch(runInContext.call(finder, context));
		return context;
	};
	vm.createContext = new Proxy(vm.createContext, { apply: (create, self, values) => patchContext(Reflect.apply(create, self, values)) });
	vm.Script.prototype.runInContext = new Proxy(runInContext, {
		apply(run, script, values) {
			if (Object(values[0]) === values[0] && vm.isContext(values[0])) patchContext(values[0]);
			return Reflect.apply(run, script, values);
		},
	});
}
