// Keeps npm's wasm-opt loaded, since compiling it costs far more than most modules do.
// usage: node server.mjs WASM-OPT PID
//
// It listens on the socket that it is given as descriptor 3, until the process PID has ended. A
// request is arguments, each ended by a NUL, and then another NUL. The answer is "ok" if wasm-opt succeeded, and
// otherwise the client runs the program itself, for its own words. Each request gets a new instance.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { dirname } from 'node:path';
import process from 'node:process';
import { setInterval } from 'node:timers';
import { URL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { compileFunction } from 'node:vm';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';

/**
 * @param {string} path
 * @returns {(words: string[]) => Promise<boolean>} runs the program, and says whether it succeeded
 */
function load(path) {
	const source = readFileSync(path, 'utf8').replace(/^#!/, '//');
	const program = compileFunction(source, ['Module', 'WebAssembly', 'require', '__dirname', '__filename']);
	/** @type {WebAssembly.Module | undefined} */
	let compiled;

	// The first run decodes the program's binary, and the others are spared that.
	const keeping = Object.create(WebAssembly);
	keeping.instantiate = async (/** @type {BufferSource} */ binary, /** @type {WebAssembly.Imports} */ imports) => {
		compiled = new WebAssembly.Module(binary);
		return { instance: new WebAssembly.Instance(compiled, imports), module: compiled };
	};
	/** @type {(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => object} */
	const instantiateWasm = (imports, receive) => {
		WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (compiled), imports).then(receive);
		return {};
	};

	return (words) =>
		new Promise((resolve) => {
			process.argv = [process.execPath, path, ...words];
			process.exitCode = undefined;
			// Its main function has run, and set the status, by the time that this is called.
			const postRun = [() => resolve(process.exitCode === 0)];
			const hooks = compiled ? { postRun, instantiateWasm } : { postRun };
			program(hooks, keeping, createRequire(path), dirname(path), path);
		});
}

/**
 * Each request has a thread to itself, which is ended if the client gives up on it.
 * @param {string} path
 */
function serve(path) {
	/** @type {Worker[]} */
	const idle = [];
	const server = createServer((client) => {
		const worker = idle.pop() ?? new Worker(new URL(import.meta.url), { workerData: path });
		const abandon = () => worker.terminate();
		client.on('close', abandon).on('error', abandon);
		worker.removeAllListeners('error').on('error', () => client.end());
		worker.once('message', (hasSucceeded) => {
			client.removeAllListeners().on('error', () => {});
			client.end(hasSucceeded ? 'ok' : '');
			idle.push(worker);
		});
		let request = '';
		client.setEncoding('utf8').on('data', (text) => {
			request += text;
			if (request.endsWith('\0\0')) worker.postMessage(request.slice(0, -2).split('\0'));
		});
	});
	server.listen({ fd: 3 });
}

/** @param {number} pid */
function endWith(pid) {
	setInterval(() => {
		try {
			process.kill(pid, 0);
		} catch {
			process.exit();
		}
	}, 200);
}

if (isMainThread) {
	// Most modules are small, and then optimising wasm-opt itself costs more than it saves.
	setFlagsFromString('--wasm-tiering-budget=300000000');
	process.chdir('/');
	serve(process.argv[2]);
	endWith(Number(process.argv[3]));
} else {
	const run = load(workerData);
	parentPort?.on('message', async (words) => parentPort?.postMessage(await run(words)));
}
