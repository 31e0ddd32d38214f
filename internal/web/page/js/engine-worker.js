// The static site's worker, which only starts the Go program. That takes the messages.

/** Resolves to a file of the site, or to null. @param {string} path */
const load = (path) => fetch(new URL(`../${path}`, import.meta.url)).then((response) => (response.ok ? response.arrayBuffer() : null)).catch(() => null);

async function run() {
  Object.assign(globalThis, { loadFile: load });
  const [program] = await Promise.all([load('conjure.wasm'), import(new URL('../wasm_exec.js', import.meta.url).href)]);
  const go = new globalThis.Go();
  await go.run((await WebAssembly.instantiate(program ?? new ArrayBuffer(0), go.importObject)).instance);
}

// The program never ends unless it fails.
run().finally(() => postMessage({ failed: true }));
