// A machine's work: the one value that the controls edit, the views follow and a link holds.
// Every change to it goes through here, so every edit can be undone.

/** Far more than anyone presses Undo. It only bounds the memory of a tab that stays open. */
const MAX_STEPS = 1000;

/** The work and its history. A step holds the fields that it restores, and the nearest is last. */
export interface Snapshot<T> {
  value: T;
  past: Partial<T>[];
  future: Partial<T>[];
}

export class Work<T extends object> {
  #value: T;
  #past: Partial<T>[];
  #future: Partial<T>[];
  /** What made the last step, if more of it may follow. */
  #gesture: object | undefined;
  #watchers: { keys: (keyof T)[]; react: () => void }[] = [];
  #editListeners: ((news: string | undefined) => void)[] = [];
  #noteListeners: (() => void)[] = [];
  #loadGuards: (() => void)[] = [];
  #loadListeners: (() => void)[] = [];

  constructor(
    private readonly blank: T,
    { value, past, future }: Snapshot<Partial<T>>,
  ) {
    this.#value = { ...blank, ...value };
    this.#past = past;
    this.#future = future;
  }

  get value(): Readonly<T> {
    return this.#value;
  }

  get snapshot(): Snapshot<T> {
    return { value: this.#value, past: this.#past, future: this.#future };
  }

  /** A change by the user. Edits in a row that name one gesture, such as a drag, are one step. */
  edit(change: Partial<T>, gesture?: object): void {
    this.#announce(this.#record(change, gesture));
  }

  /** An edit that overwrites what the user made. `news` tells them so, beside an offer to undo. */
  replace(news: string, change: Partial<T>): void {
    this.#announce(this.#record(change), news);
  }

  /** A change that is no step of Undo, and so leaves Redo alone: a look, or a search's result. */
  note(change: Partial<T>): void {
    const before = this.#apply(change);
    if (isEmpty(before)) return;
    this.#tellWatchers(before);
    for (const listener of this.#noteListeners) listener();
  }

  /** Other work, from a link or an example. It says whether that differs from what was here. */
  load(value: Partial<T>): boolean {
    for (const guard of this.#loadGuards) guard();
    const before = this.#record({ ...this.blank, ...value });
    for (const { react } of this.#watchers) react();
    for (const listener of this.#loadListeners) listener();
    return !isEmpty(before);
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  /** Reacts when one of these fields is edited, and to every load. */
  watch(keys: (keyof T)[], react: () => void): void {
    this.#watchers.push({ keys, react });
  }

  /** The listener is given the news, if the edit was a replacement. */
  afterEdit(listener: (news: string | undefined) => void): void {
    this.#editListeners.push(listener);
  }

  afterNote(listener: () => void): void {
    this.#noteListeners.push(listener);
  }

  beforeLoad(guard: () => void): void {
    this.#loadGuards.push(guard);
  }

  afterLoad(listener: () => void): void {
    this.#loadListeners.push(listener);
  }

  /** The step that would take a change back. */
  #undoing(change: Partial<T>): Partial<T> {
    const before: Partial<T> = {};
    for (const key of Object.keys(change) as (keyof T)[]) {
      if (!isSame(this.#value[key], change[key])) before[key] = this.#value[key];
    }
    return before;
  }

  #apply(change: Partial<T>): Partial<T> {
    const before = this.#undoing(change);
    this.#value = { ...this.#value, ...change };
    return before;
  }

  #record(change: Partial<T>, gesture?: object): Partial<T> {
    const before = this.#apply(change);
    if (isEmpty(before)) return before;
    const begun = gesture && gesture === this.#gesture ? this.#past.pop() : {};
    const step = { ...before, ...begun };
    // A gesture that has come back to where it began leaves nothing to undo.
    const isIdle = isEmpty(this.#undoing(step));
    if (!isIdle) this.#past = [...this.#past, step].slice(-MAX_STEPS);
    this.#future = [];
    this.#gesture = isIdle ? undefined : gesture;
    return before;
  }

  #travel(from: Partial<T>[], to: Partial<T>[]): void {
    const step = from.pop();
    if (!step) return;
    const before = this.#apply(step);
    to.push(before);
    this.#gesture = undefined;
    this.#announce(before);
  }

  #announce(before: Partial<T>, news?: string): void {
    if (isEmpty(before)) return;
    this.#tellWatchers(before);
    for (const listener of this.#editListeners) listener(news);
  }

  #tellWatchers(before: Partial<T>): void {
    for (const { keys, react } of this.#watchers) {
      if (keys.some((key) => key in before)) react();
    }
  }
}

const isEmpty = (step: object) => Object.keys(step).length === 0;

export const isSame = (a: unknown, b: unknown) =>
  typeof a === "object" ? JSON.stringify(a) === JSON.stringify(b) : a === b;
