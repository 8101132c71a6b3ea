// One worker, and the requests that wait for it.
//
// Each request has a topic, and only a topic's latest is of any use. So an earlier one is dropped if
// it has not begun, and its worker is ended if it takes long.

// In milliseconds. A new worker must load its language again, so a short wait is cheaper.
const PATIENCE = 400;

export async function fetchModule() {
  const response = await fetch("engine.wasm");
  if (!response.ok) throw new Error(`the server says ${response.status}`);
  // Streaming needs this type, which not every server knows.
  if (response.headers.get("Content-Type") === "application/wasm") {
    return WebAssembly.compileStreaming(response);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Engine {
  #module;
  #worker;
  #running;
  #waiting = new Map();

  // Requests wait until this is called.
  start(module) {
    this.#module = module;
    this.#runNext();
  }

  // The reply, which has a `failure` if the engine broke down. It is null if the request has been
  // overtaken, so a reply is always about the latest text.
  ask(topic, request, language) {
    this.cancel(topic);
    return new Promise((resolve) => {
      this.#waiting.set(topic, { topic, message: { request, language }, resolve });
      this.#runNext();
    });
  }

  cancel(topic) {
    this.#waiting.get(topic)?.resolve(null);
    this.#waiting.delete(topic);
    const job = this.#running;
    if (job?.topic !== topic) return;
    job.resolve(null);
    const wait = job.began + PATIENCE - performance.now();
    job.timer ??= setTimeout(() => this.#finish({ failure: "it was overtaken" }), wait);
  }

  #runNext() {
    const [job] = this.#waiting.values();
    if (!job || this.#running || !this.#module) return;
    this.#waiting.delete(job.topic);
    this.#running = { ...job, began: performance.now() };
    this.#worker ??= this.#newWorker();
    this.#worker.postMessage(job.message);
  }

  #newWorker() {
    const worker = new Worker("worker.js", { type: "module" });
    const finish = (reply) => worker === this.#worker && this.#finish(reply);
    worker.onmessage = ({ data }) => finish(data);
    worker.onerror = ({ message }) => finish({ failure: message ?? "worker.js cannot be loaded" });
    worker.postMessage(this.#module);
    return worker;
  }

  #finish(reply) {
    if (reply.failure) {
      this.#worker.terminate();
      this.#worker = undefined;
    }
    clearTimeout(this.#running.timer);
    this.#running.resolve(reply);
    this.#running = undefined;
    this.#runNext();
  }
}
