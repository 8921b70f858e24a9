import { ErasurePreviewDocument, type ErasurePreviewQuery } from "#operations";
import { useMutation } from "@tanstack/react-query";
import { type SubmitEvent, useState } from "react";
import { useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { Button } from "../ui/Button";
import { useDrafted } from "../ui/drafts";
import { Field } from "../ui/Fields";
import { Section } from "../ui/Page";
import { Loaded, Refused } from "../ui/States";
import { Prose } from "../ui/Text";
import { erase, isOwner, type Subject } from "./erasing";
import { Tally } from "./Marks";
import { useWords } from "./words";

function Preview({ erasurePreview: preview }: ErasurePreviewQuery) {
  const words = useWords();
  return (
    <>
      <Section title={words.willGo}>
        <Tally className="tally" counts={preview} />
      </Section>
      {preview.alsoErased.length > 0 && (
        <Section title={words.alsoErased} count={preview.alsoErased.length}>
          <ul className="tally">
            {preview.alsoErased.map(({ id, text }) => (
              <li key={id}>
                <Prose text={text} most={200} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {preview.possibleParaphrases.length > 0 && (
        <p className="muted">{words.willStay(preview.possibleParaphrases.length)}</p>
      )}
    </>
  );
}

type Props = { subject: Subject; alsoRedact?: string[]; onCancel: () => void; onDone?: () => void };

/** Says what will go, and asks. A whole user or agent goes only once their id or name is typed. */
export function Confirming({ subject, alsoRedact, onCancel, onDone }: Props) {
  const words = useWords();
  const common = useCommon();
  const losesDrafts = useDrafted(isOwner(subject) ? undefined : "replay");
  const [typed, setTyped] = useState("");
  // It reads all of an owner's texts, so it is worked out once for each time that it is asked.
  const preview = useRead(ErasurePreviewDocument, { id: subject.id, alsoRedact }, { staleTime: "static", gcTime: 0 });
  const { mutate, error, isPending } = useMutation({ mutationFn: () => erase(subject, alsoRedact), onSuccess: onDone });
  const ready = preview.isSuccess && (!isOwner(subject) || typed.trim() === subject.label.trim());
  const what = alsoRedact?.join("\n") ?? (("name" in subject && subject.name) || subject.label);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (ready && !isPending) mutate();
  }

  return (
    <form className="scroller padded stack" onSubmit={submit}>
      <Prose className="erasing" text={what} most={280} />
      <Loaded query={preview}>{(answer) => <Preview {...answer} />}</Loaded>
      <p className="notice red">{words.warnings[alsoRedact ? "words" : subject.__typename]}</p>
      {losesDrafts && <p className="notice amber">{isOwner(subject) ? common.draftsGo : words.replaysGo}</p>}
      {isOwner(subject) && (
        <Field label={words.typeToConfirm(subject.label)}>
          <input
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </Field>
      )}
      <Refused error={error} />
      <div className="buttons">
        <Button onClick={onCancel}>{common.cancel}</Button>
        <Button look="danger" type="submit" disabled={!ready} busy={isPending}>
          {words.confirm}
        </Button>
      </div>
    </form>
  );
}
