// The page's one Python: started at the first Run, lent to one cell at a time, and replaced
// whenever it has to be stopped.

import { FILES, load } from "./load.js";

const LIMIT_SECONDS = 30;

/**
 * @typedef {object} Job
 * @property {string} [module] Whose `run` takes the request, if not runner.py's.
 * @property {string} [cells] The address of the page's cells.
 * @property {object} request As that `run` describes it.
 * @property {AbortSignal} signal
 * @property {(message: any) => void} hear Takes each of the runner's messages.
 * @property {(text: string, share?: number) => void} progress
 */

/** @type {Promise<Worker> | undefined} */
let started;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Job | undefined} */
let current;

/**
 * Send a message, and wait until the worker is done with it.
 * @type {(worker: Worker, message: object, hear?: Job["hear"]) => Promise<void>}
 */
const converse = (worker, message, hear) =>
  new Promise((resolve, reject) => {
    const crash = (/** @type {string} */ why) => reject(new Error(`Python broke down. ${why}`));
    worker.onerror = (event) => crash(event.message ?? "");
    worker.onmessage = ({ data }) => {
      if (data.kind === "done") resolve();
      else if (data.kind === "crash") crash(data.text.trim().slice(-300));
      else hear?.(data);
    };
    worker.postMessage(message);
  });

/** @type {<T>(promise: Promise<T>, signal: AbortSignal) => Promise<T>} */
const unlessAborted = (promise, signal) =>
  new Promise((resolve, reject) => {
    promise.then(resolve, reject);
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
  });

async function launch() {
  const total = Object.values(FILES.chunks).flat().length;
  let loaded = 0;
  const counted = async (/** @type {string} */ address) => {
    const chunk = await load(address);
    // The last fifth of the bar is for Python to start in.
    const text = ++loaded < total ? "Loading Python…" : "Starting Python…";
    current?.progress(text, (0.8 * loaded) / total);
    return chunk;
  };
  const files = Object.entries(FILES.chunks).map(async ([name, chunks]) => [
    name,
    (await Promise.all(chunks.map(counted))).join(""),
  ]);
  const [source, ...entries] = await Promise.all([load(FILES.worker), ...files]);
  // From file://, a module worker starts from a data: address and from no other.
  const address = `data:text/javascript,${encodeURIComponent(source)}`;
  const worker = new Worker(address, { type: "module" });
  await converse(worker, Object.fromEntries(entries)).catch((error) => {
    worker.terminate();
    throw error;
  });
  return worker;
}

/** Start Python unless it is there. A start that fails is tried again at the next Run. */
function ensureStarted() {
  if (!started) {
    started = launch();
    started.catch(() => (started = undefined));
  }
  return started;
}

/** @type {(job: Job) => Promise<void>} */
async function perform(job) {
  job.signal.throwIfAborted();
  current = job;
  job.progress("Starting Python…", 0);
  const ready = Promise.all([ensureStarted(), job.cells && load(job.cells)]);
  const [worker, cells] = await unlessAborted(ready, job.signal).finally(
    () => (current = undefined),
  );
  job.progress("Running…");
  let timer;
  const late = new Promise((_, reject) => {
    const told = `Stopped after ${LIMIT_SECONDS} seconds. Is there a loop that never ends?`;
    timer = setTimeout(() => reject(new Error(told)), 1000 * LIMIT_SECONDS);
  });
  const message = { module: job.module, request: JSON.stringify(job.request), cells };
  const run = converse(worker, message, job.hear);
  try {
    await unlessAborted(Promise.race([run, late]), job.signal);
  } catch (error) {
    // Nothing can interrupt Python from outside, so a new one starts while the student thinks.
    worker.terminate();
    started = undefined;
    ensureStarted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Run a cell. The promise is rejected, with a sentence for the student, if it did not run to its end.
 * @type {(job: Job) => Promise<void>}
 */
export function runInPython(job) {
  job.progress("Waiting for another cell…");
  const turn = queue.then(() => perform(job));
  queue = turn.catch(() => {});
  return unlessAborted(turn, job.signal);
}
