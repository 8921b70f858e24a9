/** What has been typed and not saved. It outlives the view that it was typed in, but never reaches the disk. */
import { createStore } from "../store";

type Update<Value> = (before: Value | undefined) => Value | undefined;

const drafts = createStore<ReadonlyMap<string, unknown>>(new Map());

const askBeforeLeaving = (event: BeforeUnloadEvent) => event.preventDefault();

function keep(all: ReadonlyMap<string, unknown>): void {
  drafts.set(all);
  if (all.size) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}

/** Like `useState`, under a name that begins with what it is about, usually an id. Undefined discards it. */
export function useDraft<Value>(name: string) {
  const value = drafts.useSlice((all) => all.get(name)) as Value | undefined;
  function set(given: Value | undefined | Update<Value>) {
    const all = new Map(drafts.get());
    const next = typeof given === "function" ? (given as Update<Value>)(all.get(name) as Value | undefined) : given;
    if (next === undefined) all.delete(name);
    else all.set(name, next);
    keep(all);
  }
  return [value, set] as const;
}

const isUnder = (name: string, group: string | undefined) => !group || name.startsWith(`${group} `);

/** Whether there is a draft whose name goes on from these words, or with no words, any. */
export function useDrafted(group?: string): boolean {
  return drafts.useSlice((all) => [...all.keys()].some((name) => isUnder(name, group)));
}

/** Discards those drafts, or with no words, all. */
export function discardDrafts(group?: string): void {
  keep(new Map([...drafts.get()].filter(([name]) => !isUnder(name, group))));
}
