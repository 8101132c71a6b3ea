// Runs tasks a few at a time, and retries those that fail.

import { setTimeout as sleep } from "node:timers/promises";

const TRANSIENT = /^E(AGAIN|BUSY|TIMEDOUT)$/;

export default class Queue {
  #waiting = [];
  #running = 0;

  constructor({ limit = 4, retries = 2 } = {}) {
    Object.assign(this, { limit, retries });
  }

  get size() {
    return this.#waiting.length + this.#running;
  }

  add(task) {
    return new Promise((resolve, reject) => {
      this.#waiting.push(() => this.#attempt(task).then(resolve, reject));
      this.#drain();
    });
  }

  #drain() {
    while (this.#running < this.limit && this.#waiting.length > 0) {
      this.#running++;
      this.#waiting.shift()().finally(() => {
        this.#running--;
        this.#drain();
      });
    }
  }

  async #attempt(task) {
    for (let tries = 1; ; tries++) {
      try {
        return await task();
      } catch (cause) {
        if (tries > this.retries || !TRANSIENT.test(cause?.code ?? "")) {
          throw new Error(`gave up after ${tries} tries`, { cause });
        }
        await sleep(2 ** tries * 100);
      }
    }
  }
}
