// The browser's two stores. Either may be forbidden or full, which is like having stored nothing.

/** Its number changes if the stored shapes do. */
const PREFIX = "oddball/1/";

class Store {
  /** Merely naming a forbidden store throws. */
  constructor(private readonly area: () => Storage) {}

  recall(name: string): unknown {
    return this.#try((area): unknown => JSON.parse(area.getItem(PREFIX + name) ?? "null"), null);
  }

  /** Says whether it was stored. */
  store(name: string, value: unknown): boolean {
    return this.#try((area) => {
      area.setItem(PREFIX + name, JSON.stringify(value));
      return true;
    }, false);
  }

  remove(name: string): void {
    this.#try((area) => area.removeItem(PREFIX + name), undefined);
  }

  namesStartingWith(start: string): string[] {
    const keys = this.#try((area) => Object.keys(area), []);
    return keys.filter((it) => it.startsWith(PREFIX + start)).map((it) => it.slice(PREFIX.length));
  }

  #try<Result>(action: (area: Storage) => Result, otherwise: Result): Result {
    try {
      return action(this.area());
    } catch {
      return otherwise;
    }
  }
}

/** It outlives a reload, and each of the browser's tabs has its own. */
export const tabStore = new Store(() => sessionStorage);

/** It outlives the tab, and all tabs share it. */
export const browserStore = new Store(() => localStorage);

/** As many items from the end as fit in so many characters of JSON. */
export function lastThatFit<Item>(items: Item[], characters: number): Item[] {
  let size = 0;
  const tooFar = items.findLastIndex((it) => (size += JSON.stringify(it).length) > characters);
  return items.slice(tooFar + 1);
}
