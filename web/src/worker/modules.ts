// The WebAssembly modules. Each has workers of its own, and is fetched when it is first needed.

import golferUrl from "../../generated/golfer_bg.wasm?url";
import machinesUrl from "../../generated/machines_bg.wasm?url";
import pythonUrl from "../../generated/python_bg.wasm?url";
import searchUrl from "../../generated/search_bg.wasm?url";
import type { api as golferApi } from "./golfer/api";
import type { api as machinesApi } from "./machines/api";
import type { api as pythonApi } from "./python/api";
import type { api as searchApi } from "./search/api";
import type { Api } from "./serve";

export class Module<Functions extends Api> {
  /** It only tells TypeScript what the module's workers can be asked. */
  declare readonly api: Functions;
  #compiled: Promise<WebAssembly.Module> | undefined;

  constructor(
    private readonly url: string,
    readonly spawn: () => Worker,
  ) {}

  /** Compiles once for all workers. After a failure, the next call tries again. */
  compile(): Promise<WebAssembly.Module> {
    return (this.#compiled ??= this.#fetch().catch((error: unknown) => {
      this.#compiled = undefined;
      throw error;
    }));
  }

  /** It does not stream, since not every host knows the media type. */
  async #fetch(): Promise<WebAssembly.Module> {
    const response = await fetch(this.url).catch(() => undefined);
    if (!response?.ok) throw new Error(NOT_LOADED);
    return WebAssembly.compile(await response.arrayBuffer());
  }
}

export const NOT_LOADED =
  "a part of the playground could not be loaded: check the connection, or reload the page";

// Vite bundles a worker only if its address is written out in the call.
export const machines = new Module<typeof machinesApi>(
  machinesUrl,
  () => new Worker(new URL("./machines/worker.ts", import.meta.url), { type: "module" }),
);

export const golfer = new Module<typeof golferApi>(
  golferUrl,
  () => new Worker(new URL("./golfer/worker.ts", import.meta.url), { type: "module" }),
);

export const python = new Module<typeof pythonApi>(
  pythonUrl,
  () => new Worker(new URL("./python/worker.ts", import.meta.url), { type: "module" }),
);

export const search = new Module<typeof searchApi>(
  searchUrl,
  () => new Worker(new URL("./search/worker.ts", import.meta.url), { type: "module" }),
);
