import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, type SubmitEvent, useLayoutEffect, useRef, useState } from "react";
import { hasCode } from "../api/client";
import { useCommon } from "../language/common";
import { Button } from "./Button";
import { discardDrafts, useDraft, useDrafted } from "./drafts";
import { Refused } from "./States";

export type Writing = { text: string; allowSecret: boolean };

type Props = {
  /** The name that what is typed is kept under, until it is saved or cancelled. See `useDraft`. */
  draft: string;
  label: string;
  initial?: string;
  placeholder?: string;
  save: (writing: Writing) => Promise<unknown>;
  /** Without it the editor is always open, and follows `initial` until something is typed. */
  onClose?: () => void;
  /** Called when typing begins. */
  onDraft?: () => void;
  /** Says it better than the API's own message, for the refusals that it knows. */
  explain?: (error: Error) => ReactNode;
  /** Other fields. They keep their drafts under `draft`, a space and a name of their own. */
  renderFields?: (readOnly: boolean) => ReactNode;
  children?: ReactNode;
};

/** A text area that saves, and keeps what was typed if that is refused or its view is left. */
export function Editor({
  draft,
  label,
  initial = "",
  placeholder,
  save,
  onClose,
  onDraft,
  explain,
  renderFields,
  children,
}: Props) {
  const words = useCommon();
  const area = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useDraft<string>(`${draft} text`);
  const drafted = useDrafted(draft);
  const [allowSecret, setAllowSecret] = useState(false);
  const { mutate, error, isPending, reset } = useMutation({ mutationFn: save, onSuccess: finish });
  const text = typed ?? initial;

  const [openedOnRequest] = useState(Boolean(onClose) && !drafted);
  useLayoutEffect(() => {
    if (!openedOnRequest) return;
    area.current?.focus();
    area.current?.setSelectionRange(area.current.value.length, area.current.value.length);
  }, [openedOnRequest]);

  function type(value: string) {
    if (typed === undefined) onDraft?.();
    setTyped(value);
  }

  function finish() {
    discardDrafts(draft);
    setAllowSecret(false);
    reset();
    onClose?.();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!isPending) mutate({ text, allowSecret });
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key === "Escape" && !drafted) finish();
    if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.form?.requestSubmit();
  }

  return (
    <form className="editor" data-escapable={(onClose && !drafted) || undefined} onSubmit={submit}>
      <textarea
        ref={area}
        aria-label={label}
        placeholder={placeholder}
        required
        readOnly={isPending}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {renderFields?.(isPending)}
      {children}
      {error && (explain?.(error) || <Refused error={error} />)}
      {(allowSecret || hasCode(error, "SECRET_DETECTED")) && (
        <label className="check">
          <input type="checkbox" checked={allowSecret} onChange={(event) => setAllowSecret(event.target.checked)} />
          {words.storeSecret}
        </label>
      )}
      {(onClose || drafted) && (
        <div className="buttons">
          <Button look="quiet" onClick={finish}>
            {words.cancel}
          </Button>
          <Button look="primary" type="submit" busy={isPending}>
            {words.save}
          </Button>
        </div>
      )}
    </form>
  );
}

/**
 * Whether an editor is open, as it is while it has a `draft`.
 * The button that opened it takes `opener` as its ref, to get the focus back.
 */
export function useEditing(draft: string) {
  const [opened, setEditing] = useState(false);
  const editing = useDrafted(draft) || opened;
  const owed = useRef(false);
  return {
    draft,
    editing,
    open: () => setEditing(true),
    close() {
      owed.current = true;
      setEditing(false);
    },
    opener(button: HTMLElement | null) {
      if (!button || !owed.current) return;
      owed.current = false;
      button.focus({ preventScroll: true });
    },
  };
}
