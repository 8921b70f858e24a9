import { useSyncExternalStore } from "react";

/** A value outside React that components can follow. */
export function createStore<Value>(initial: Value) {
  const listeners = new Set<() => void>();
  let value = initial;
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    get: () => value,
    set(next: Value) {
      value = next;
      for (const listener of listeners) listener();
    },
    useValue: () => useSyncExternalStore(subscribe, () => value),
    useSlice: <Slice>(pick: (whole: Value) => Slice) => useSyncExternalStore(subscribe, () => pick(value)),
  };
}

/** A choice that this browser remembers. `apply` is called now and at each change. */
export function createPreference<Choice extends string>(
  name: string,
  choices: readonly Choice[],
  usual: Choice,
  apply?: (choice: Choice) => void,
) {
  const storageName = `rastro:${name}`;
  const store = createStore(choices.find((each) => each === localStorage.getItem(storageName)) ?? usual);
  apply?.(store.get());
  return {
    ...store,
    set(choice: Choice) {
      localStorage.setItem(storageName, choice);
      apply?.(choice);
      store.set(choice);
    },
  };
}
