// @ts-check
// Runs the module built from `solvers.rs`. A panic in it ends this process with an error.
//
// An application gets its JavaScript imports from the `wasm-bindgen` tool, which takes minutes to
// build. `web-time` needs only `globalThis.performance.now()`, so they are written out here.

import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));

/** Stands for every JavaScript object. `wasm-bindgen` reserves the low handles for constants. */
const OBJECT_HANDLE = 1 << 20;

/**
 * @param {string} name The name of an import, which `wasm-bindgen` ends with a hash.
 * @returns {(...values: number[]) => number | void}
 */
function provide(name) {
  if (name === "print") {
    return (address, length) => console.error(Buffer.from(memory.buffer, address, length).toString());
  }
  if (name.startsWith("__wbg_now_")) return () => performance.now();
  if (/static_accessor_|__wbg_performance_|clone_ref|statics_end/.test(name)) return () => OBJECT_HANDLE;
  if (/is_undefined|object_drop_ref/.test(name)) return () => 0;
  return () => {
    throw new Error(`the module called ${name}, which is not provided`);
  };
}

/** @type {WebAssembly.Imports} */
const imports = {};
for (const { module: group, name } of WebAssembly.Module.imports(module)) {
  (imports[group] ??= {})[name] = provide(name);
}

const { exports } = new WebAssembly.Instance(module, imports);
const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
/** @type {() => void} */ (exports.run)();
console.log("time limits and the five solvers work in WebAssembly");
