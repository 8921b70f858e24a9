/** The API key that this browser signs in with, shared by every page and tab of one server. */
import { takeFromFragment } from "../fragment";
import { createStore } from "../store";

export type SignIn = { key: string; refused?: never } | { key: null; refused: boolean };

const STORAGE_NAME = "rastro:key";
// A browser refuses to send any other character in a header.
const SENDABLE = /^[\x20-\x7e]+$/;

const current = createStore(stored());

function stored(): SignIn {
  const key = localStorage.getItem(STORAGE_NAME);
  return key ? { key } : { key: null, refused: false };
}

function forgetKey({ refused }: { refused: boolean }): void {
  localStorage.removeItem(STORAGE_NAME);
  current.set({ key: null, refused });
}

export function signIn(typed: string): void {
  const key = typed.trim();
  if (!SENDABLE.test(key)) return forgetKey({ refused: true });
  localStorage.setItem(STORAGE_NAME, key);
  current.set({ key });
}

export function signOut(): void {
  forgetKey({ refused: false });
}

/** Signs out, unless the refusal is a late answer about a key that has since been replaced. */
export function reportRefused(key: string): void {
  if (key === current.get().key) forgetKey({ refused: true });
}

export function useSignIn(): SignIn {
  return current.useValue();
}

function signInFromLink(): void {
  const key = takeFromFragment("key");
  if (key) signIn(key);
}

/** Call once, before the first render: follows `#key=...` links, and signing in or out in another tab. */
export function watchSignIn(): void {
  signInFromLink();
  addEventListener("hashchange", signInFromLink);
  addEventListener("storage", (event) => {
    if (event.key === STORAGE_NAME || event.key === null) current.set(stored());
  });
}
