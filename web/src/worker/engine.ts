// The page's side of a worker. No machine ever runs on the page's own thread.

import moduleUrl from "../../generated/oddball_bg.wasm?url";
import type { Api } from "./api";
import type { Problem } from "./protocol";
import type { Reply, Request } from "./worker";

/** How long a call that is no longer wanted may go on before its worker is ended. */
const GRACE_MILLISECONDS = 600;

export type Call = <Name extends keyof Api>(
  name: Name,
  ...parameters: Parameters<Api[Name]>
) => Promise<ReturnType<Api[Name]>>;

class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

class Superseded extends Error {}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  const message = error instanceof Error ? error.message : String(error);
  return { field: null, message, span: null };
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles once for all workers. It does not stream, since not every host knows the media type. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(moduleUrl);
  if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Engine {
  #worker: Worker | undefined;
  /** The calls that wait for a reply, oldest first. */
  #waiting: { receive: (event: MessageEvent) => void; reject: (error: Error) => void }[] = [];
  #lastCall: Promise<unknown> = Promise.resolve();
  #jobs = 0;

  /** A call that nothing can stop, so it must be a quick one. */
  readonly call: Call = async (name, ...parameters) =>
    this.#send({ module: await (compiled ??= compile()), name, parameters });

  /** Runs a job in place of the last one, which gets no further than its next `call`. */
  replace(job: (call: Call) => Promise<void>, fail: (problem: Problem) => void): void {
    const number = ++this.#jobs;
    const checkWanted = () => {
      if (number !== this.#jobs) throw new Superseded();
    };
    const call: Call = async (name, ...parameters) => {
      checkWanted();
      const result = await this.call(name, ...parameters);
      checkWanted();
      return result;
    };
    this.#freeWorker()
      .then(() => {
        checkWanted();
        return job(call);
      })
      .catch((error: unknown) => {
        if (number === this.#jobs) fail(problemOf(error));
      });
  }

  stop(): void {
    this.#jobs++;
    void this.#freeWorker();
  }

  /** Stops, and ends the worker at once. The next call starts another. */
  close(): void {
    this.#jobs++;
    this.#end(new Superseded());
  }

  #send<Name extends keyof Api>(request: Request<Name>): Promise<ReturnType<Api[Name]>> {
    const reply = new Promise<ReturnType<Api[Name]>>((resolve, reject) => {
      const receive = ({ data }: MessageEvent<Reply<Name>>) => {
        if ("result" in data) resolve(data.result);
        else if ("problem" in data) reject(new ProblemError(data.problem));
        else {
          const crash = new Error(`the machine failed, perhaps for lack of memory (${data.crash})`);
          reject(crash);
          this.#end(crash);
        }
      };
      this.#waiting.push({ receive, reject });
    });
    this.#lastCall = reply.catch(() => undefined);
    (this.#worker ??= this.#spawn()).postMessage(request);
    return reply;
  }

  async #freeWorker(): Promise<void> {
    const timer = setTimeout(() => this.#end(new Superseded()), GRACE_MILLISECONDS);
    await this.#lastCall;
    clearTimeout(timer);
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.#end(new Error("the worker could not be started"));
    worker.onmessage = (event) => this.#waiting.shift()?.receive(event);
    return worker;
  }

  #end(reason: Error): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}

/** For the calls that are always quick. */
export const ask: Call = new Engine().call;
