// Sets of message ids that outlast a reload of the tab.

const MOST = 2000;

export class Remembered {
  #key;
  #ids;

  constructor(key) {
    this.#key = key;
    this.#ids = new Set(sessionStorage.getItem(key)?.split(" "));
  }

  has(id) {
    return this.#ids.has(id);
  }

  add(...ids) {
    this.#ids = new Set([...new Set([...this.#ids, ...ids])].slice(-MOST));
    sessionStorage.setItem(this.#key, [...this.#ids].join(" "));
  }
}
