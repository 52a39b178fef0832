// A worker's loop: it answers each request in turn.

import type { Problem } from "./protocol";

/** The functions of one module that the page can call. */
export type Api = Record<string, (...parameters: never[]) => unknown>;

export interface Request {
  module: WebAssembly.Module;
  name: string;
  parameters: unknown[];
}

/** After a crash, the module's memory cannot be trusted. */
export type Reply<Result> = { result: Result } | { problem: Problem } | { crash: string };

/** What wasm-bindgen writes for every module. */
interface Glue {
  initSync: (options: { module: WebAssembly.Module }) => unknown;
  Refusal: { prototype: { intoProblem(): Problem }; [Symbol.hasInstance](value: unknown): boolean };
}

export function serve(api: Api, { initSync, Refusal }: Glue): void {
  const answer = ({ module, name, parameters }: Request): Reply<unknown> => {
    try {
      // This does nothing after the first time.
      initSync({ module });
      const action = api[name];
      return action ? { result: Reflect.apply(action, api, parameters) } : { crash: `no ${name}` };
    } catch (error) {
      if (!(error instanceof Refusal)) return { crash: String(error) };
      return { problem: Refusal.prototype.intoProblem.call(error) };
    }
  };
  addEventListener("message", ({ data }: MessageEvent<Request>) => postMessage(answer(data)));
}
