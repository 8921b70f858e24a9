import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { ApiError } from "../api/client";
import { useCommon } from "../language/common";
import { createStore } from "../store";

type Toast = {
  text: string;
  /** The text of what it is about, to tell it from others like it. */
  subject?: string;
  failure?: boolean;
  undo?: () => Promise<unknown>;
  offer?: { label: string; take: () => Promise<unknown> };
};

const MOST_NOTICES = 4;
const LIFETIMES_MS = { notice: 3000, failure: 15_000, action: 30_000 };

const toasts = createStore<(Toast & { id: number })[]>([]);
const dismiss = (id: number) => toasts.set(toasts.get().filter((each) => each.id !== id));
const acts = ({ undo, offer }: Toast) => Boolean(undo ?? offer);
let made = 0;

/** One that can be acted on is never pushed out by later ones. */
export function toast(shown: Toast): void {
  const all = [...toasts.get(), { ...shown, id: made++ }];
  toasts.set(all.filter((each, place) => acts(each) || place >= all.length - MOST_NOTICES));
}

export function dismissToasts(): void {
  toasts.set([]);
}

export function messageOf(error: unknown): string {
  return error instanceof ApiError ? error.message : useCommon.now().unreachable;
}

export function toastError(error: unknown): void {
  toast({ text: messageOf(error), failure: true });
}

/** The button that deleted a row has gone with it, which leaves the keyboard nowhere. */
function takeStrayFocus(button: HTMLElement | null): void {
  if (document.activeElement === document.body) button?.focus();
}

/** Its time starts again whenever the number of toasts changes, so that a run of deletions can be undone whole. */
function Shown({ id, text, subject, failure, undo, offer, among }: Toast & { id: number; among: number }) {
  const words = useCommon();
  const [held, setHeld] = useState(false);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const action = undo ? { label: words.undo, take: undo } : offer;
  const lifetime = LIFETIMES_MS[action ? "action" : failure ? "failure" : "notice"];
  useEffect(() => {
    if (held || busy || refusal || !among) return;
    const timer = setTimeout(() => dismiss(id), lifetime);
    return () => clearTimeout(timer);
  }, [id, held, busy, refusal, among, lifetime]);

  async function act() {
    if (busy) return;
    setBusy(true);
    try {
      await action?.take();
      dismiss(id);
    } catch (error) {
      setRefusal(messageOf(error));
      setBusy(false);
    }
  }

  return (
    <div
      className={failure || refusal ? "toast failure" : "toast"}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      <span>{refusal ? `${undo ? words.notUndone : words.notDone} ${refusal}` : text}</span>
      {subject && (
        <span className="one-line toast-subject" dir="auto">
          {subject}
        </span>
      )}
      {action && (
        <button
          ref={takeStrayFocus}
          type="button"
          aria-disabled={busy || undefined}
          onClick={act}
          onFocus={({ target }) => setHeld(target.matches(":focus-visible"))}
          onBlur={() => setHeld(false)}
        >
          {action.label}
        </button>
      )}
      <button type="button" aria-label={words.close} onClick={() => dismiss(id)}>
        <X aria-hidden />
      </button>
    </div>
  );
}

export function Toasts() {
  // Signing out takes them along, since they quote memories.
  useEffect(() => dismissToasts, []);
  const all = toasts.useValue();
  return (
    <div className="toasts" aria-live="polite">
      {all.toReversed().map((each) => (
        <Shown key={each.id} {...each} among={all.length} />
      ))}
    </div>
  );
}
