import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { ApiError } from "../api/client";
import { useCommon } from "../language/common";
import { createStore } from "../store";

type Toast = { text: string; failure?: boolean; undo?: () => Promise<unknown> };

const toasts = createStore<(Toast & { id: number })[]>([]);
const dismiss = (id: number) => toasts.set(toasts.get().filter((each) => each.id !== id));
let made = 0;

export function toast(shown: Toast): void {
  toasts.set([...toasts.get().slice(-3), { ...shown, id: made++ }]);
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

function Shown({ id, text, failure, undo }: Toast & { id: number }) {
  const words = useCommon();
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismiss(id), undo || failure ? 15_000 : 3000);
    return () => clearTimeout(timer);
  }, [id, held, undo, failure]);

  function takeBack() {
    dismiss(id);
    undo?.().catch(toastError);
  }

  return (
    <div
      className={failure ? "toast failure" : "toast"}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      <span>{text}</span>
      {undo && (
        <button
          ref={takeStrayFocus}
          type="button"
          onClick={takeBack}
          onFocus={({ target }) => setHeld(target.matches(":focus-visible"))}
          onBlur={() => setHeld(false)}
        >
          {words.undo}
        </button>
      )}
      <button type="button" aria-label={words.close} onClick={() => dismiss(id)}>
        <X aria-hidden />
      </button>
    </div>
  );
}

export function Toasts() {
  return (
    <div className="toasts" aria-live="polite">
      {toasts.useValue().map((each) => (
        <Shown key={each.id} {...each} />
      ))}
    </div>
  );
}
