// A cache that forgets what was used longest ago.

export interface Options<K, V> {
  readonly capacity: number;
  onEvict?(key: K, value: V): void;
}

export type Entry<C> = C extends Cache<infer K, infer V> ? [key: K, value: V] : never;

export class Cache<K, V> {
  readonly #entries = new Map<K, V>();

  constructor(private readonly options: Options<K, V>) {}

  get(key: K, make: (key: K) => V): V {
    const value = this.#entries.has(key) ? (this.#entries.get(key) as V) : make(key);
    this.#entries.delete(key);
    this.#entries.set(key, value);
    if (this.#entries.size > this.options.capacity) {
      const [oldest, evicted] = this.#entries.entries().next().value!;
      this.#entries.delete(oldest);
      this.options.onEvict?.(oldest, evicted);
    }
    return value;
  }
}
