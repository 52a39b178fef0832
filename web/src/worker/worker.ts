// A worker's entry point: it answers each request in turn.

import { initSync, Refusal } from "../../generated/oddball";
import { api, type Api } from "./api";
import type { Problem } from "./protocol";

export interface Request<Name extends keyof Api> {
  module: WebAssembly.Module;
  name: Name;
  parameters: Parameters<Api[Name]>;
}

/** After a crash, the module's memory cannot be trusted. */
export type Reply<Name extends keyof Api> =
  { result: ReturnType<Api[Name]> } | { problem: Problem } | { crash: string };

/** In this form, TypeScript sees that a request's parameters fit the function that it names. */
const functions: {
  [Name in keyof Api]: (...parameters: Parameters<Api[Name]>) => ReturnType<Api[Name]>;
} = api;

function answer<Name extends keyof Api>({ module, name, parameters }: Request<Name>): Reply<Name> {
  try {
    // This does nothing after the first time.
    initSync({ module });
    return { result: functions[name](...parameters) };
  } catch (error) {
    return error instanceof Refusal ? { problem: error.intoProblem() } : { crash: String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request<keyof Api>>) =>
  postMessage(answer(data)),
);
