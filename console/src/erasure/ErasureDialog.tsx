import { type ErasureOutcomeFragment, ErasureSubjectDocument } from "#operations";
import { type SubmitEvent, useState } from "react";
import { useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { ItemRow, textOf } from "../manifest/ItemRow";
import { Button } from "../ui/Button";
import { useDraft } from "../ui/drafts";
import { Field } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Section } from "../ui/Page";
import { Sheet } from "../ui/Sheet";
import { Loaded } from "../ui/States";
import { toast } from "../ui/Toasts";
import { Confirming } from "./Confirming";
import { isErasable, isOwner, type Subject } from "./erasing";
import { Erased, Tally, Unfinished } from "./Marks";
import { useWords } from "./words";

function Paraphrases({ items }: { items: ErasureOutcomeFragment["possibleParaphrases"] }) {
  const words = useWords();
  return (
    <Section title={words.paraphrases} count={items.length}>
      <p className="nothing">{items.length ? words.paraphrasesHint : words.noParaphrases}</p>
      {items.length > 0 && (
        <ul className="card rows">
          {items.map((item) => (
            <ItemRow key={item.id} item={item} text={textOf(item)} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function Outcome({ subject, erasure }: { subject: Subject; erasure: ErasureOutcomeFragment }) {
  const words = useWords();
  const [typed = "", setTyped] = useDraft<string>(`${subject.id} more words`);
  const [asking, setAsking] = useState(false);
  const phrases = typed
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

  function ask(event: SubmitEvent) {
    event.preventDefault();
    setAsking(true);
  }

  function finish() {
    setAsking(false);
    toast({ text: words.done.words });
  }

  if (asking)
    return <Confirming subject={subject} alsoRedact={phrases} onCancel={() => setAsking(false)} onDone={finish} />;
  return (
    <div className="scroller padded stack">
      <output className="meta">
        <Erased erasure={erasure} />
      </output>
      <Section title={words.went}>
        <Tally className="tally" counts={erasure} />
      </Section>
      <Unfinished erasure={erasure} />
      {!isOwner(erasure.subject) && !erasure.unfinished && (
        <>
          <Paraphrases items={erasure.possibleParaphrases} />
          <form className="section" onSubmit={ask}>
            <Field label={words.moreWords} hint={words.moreWordsHint}>
              <textarea
                value={typed}
                spellCheck={false}
                onChange={(event) => setTyped(event.target.value || undefined)}
              />
            </Field>
            <div className="buttons">
              <Button type="submit" disabled={!phrases.length}>
                {words.preview}
              </Button>
            </div>
          </form>
        </>
      )}
    </div>
  );
}

function Dialog({ id, onClose }: { id: string; onClose: () => void }) {
  const words = useWords();
  const common = useCommon();
  const query = useRead(ErasureSubjectDocument, { id }, { gcTime: 0 });
  const node = query.data?.node;
  const subject = isErasable(node) ? (node as Subject) : undefined;
  const erasure = subject?.unfinishedErasure ?? subject?.erasure;
  const titles = erasure?.unfinished ? words.begun : erasure ? words.done : words.ask;
  const title = subject ? titles[subject.__typename] : words.erase;
  return (
    <Sheet title={title} onClose={onClose}>
      <Loaded query={query}>
        {() => {
          if (!subject) return <p className="padded muted">{common.noMatch}</p>;
          if (erasure) return <Outcome subject={subject} erasure={erasure} />;
          return <Confirming subject={subject} onCancel={onClose} />;
        }}
      </Loaded>
    </Sheet>
  );
}

/** Opens by `?erase=` and an id, so that it outlives the row that it erases. For a tombstone it tells what went. */
export function ErasureDialog() {
  const [id, setId] = useParameter("erase");
  return id && <Dialog key={id} id={id} onClose={() => setId(null)} />;
}
