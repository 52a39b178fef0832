// The page's side of a worker. No machine ever runs on the page's own thread.

import { machines, type Module, NOT_LOADED } from "./modules";
import type { Problem } from "./protocol";
import type { Api, Reply, Request } from "./serve";

/** How long a call that is no longer wanted may go on before its worker is ended. */
const GRACE_MILLISECONDS = 600;

export type Call<Functions extends Api = typeof machines.api> = <
  Name extends keyof Functions & string,
>(
  name: Name,
  ...parameters: Parameters<Functions[Name]>
) => Promise<ReturnType<Functions[Name]>>;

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

export class Engine<Functions extends Api> {
  #worker: Worker | undefined;
  /** The calls that wait for a reply, oldest first. */
  #waiting: { receive: (event: MessageEvent) => void; reject: (error: Error) => void }[] = [];
  #lastCall: Promise<unknown> = Promise.resolve();
  #jobs = 0;

  constructor(private readonly module: Module<Functions>) {}

  /** A call that nothing can stop, so it must be a quick one. */
  readonly call: Call<Functions> = async (name, ...parameters) =>
    this.#send({ module: await this.module.compile(), name, parameters });

  /** Runs a job in place of the last one, which gets no further than its next `call`. */
  replace(job: (call: Call<Functions>) => Promise<void>, fail: (problem: Problem) => void): void {
    const number = ++this.#jobs;
    const checkWanted = () => {
      if (number !== this.#jobs) throw new Superseded();
    };
    const call: Call<Functions> = async (name, ...parameters) => {
      // The job may be replaced while its module is on the way.
      await this.module.compile();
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

  #send<Result>(request: Request): Promise<Result> {
    const reply = new Promise<Result>((resolve, reject) => {
      const receive = ({ data }: MessageEvent<Reply<Result>>) => {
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
    const worker = this.module.spawn();
    worker.onerror = () => this.#end(new Error(NOT_LOADED));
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
export const ask = new Engine(machines).call;
