// The worker that holds Python. Its first message has the packed files, and each later one a job.

const RUNNER = "svmbook.coding.runner";

/** @type {(packed: string) => Promise<ArrayBuffer>} Undo `packed` of runtime.py. */
async function unpacked(packed) {
  // Not through a Blob, which WebKit lets no worker read from file://.
  const gzipped = /** @type {ReadableStream} */ ((await fetch(`data:;base64,${packed}`)).body);
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @type {(source: ArrayBuffer) => Promise<any>} From file://, a blob's address cannot be imported. */
const moduleOf = (source) =>
  import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(source))}`);

/** @type {(packed: Record<string, string>) => Promise<any>} */
async function startPython(packed) {
  /** @type {Record<string, ArrayBuffer>} */
  const files = {};
  await Promise.all(Object.keys(packed).map(async (n) => (files[n] = await unpacked(packed[n]))));
  // From here on every request is answered from memory, so none leaves the worker.
  self.fetch = async (address) => {
    const file = files[String(address).split("/").pop() ?? ""];
    if (!file) throw new Error("Python in the page makes no requests.");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  const { loadPyodide } = await moduleOf(files["pyodide.mjs"]);
  const python = await loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule: (await moduleOf(files["pyodide.asm.mjs"])).default,
    jsglobals: Object.create(null),
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "book.zip"]) {
    python.unpackArchive(files[name], "zip", { extractDir });
    delete files[name];
  }
  python.pyimport(RUNNER);
  return python;
}

/** @type {any} */
let interpreter;

self.onmessage = async ({ data }) => {
  /** @type {(message: string) => void} */
  const post = (message) => self.postMessage(JSON.parse(message));
  try {
    if (interpreter)
      interpreter.pyimport(data.module ?? RUNNER).run(data.request, data.cells, post);
    else interpreter = await startPython(data);
    self.postMessage({ kind: "done" });
  } catch (error) {
    self.postMessage({ kind: "crash", text: String(error) });
  }
};
