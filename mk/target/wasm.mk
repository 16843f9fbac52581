# WebAssembly itself, which is what an optimiser writes. It runs on the oracles.
target.cpu := wasm
