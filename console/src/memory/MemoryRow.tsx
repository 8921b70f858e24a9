import { MarkFactDocument, type MemoryStateFragment } from "#operations";
import { Pencil, Plus, Star, StarOff, Trash2, Undo2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { change, hasCode } from "../api/client";
import { EraseButton } from "../erasure/Marks";
import { useCommon } from "../language/common";
import { useVocabulary } from "../language/vocabulary";
import { useId } from "../paths";
import { ActionButton, Button } from "../ui/Button";
import { useDraft } from "../ui/drafts";
import { Editor, useEditing, type Writing } from "../ui/Editor";
import { Pill, Prose } from "../ui/Text";
import { addFact, deleteMemory, reinstateFact, restoreMemory, type Revise, reviseFact } from "./changes";
import { TraceLink } from "./Links";
import { EssentialPill, ForgottenPill, Since, TextNow, WithheldQuotes } from "./Pills";
import { useWords } from "./words";
import "./memory.css";

type RevisingProps = Pick<ComponentProps<typeof Editor>, "draft" | "placeholder" | "onClose"> & {
  memory?: Pick<MemoryStateFragment, "text" | "revision" | "status"> | null;
  revise: Revise;
  label?: string;
};

/** Edits the revision that was on screen when the typing began, so that nobody's change is overwritten unseen. */
export function Revising({ memory, revise, label, ...rest }: RevisingProps) {
  const words = useWords();
  const [typedOver, setTypedOver] = useDraft<number>(`${rest.draft} revision`);
  // No memory has revision 0, so a first text conflicts with one that was written meanwhile.
  const current = memory?.revision ?? 0;
  const opened = typedOver ?? current;
  const [warned, setWarned] = useState(false);

  function startOver() {
    setTypedOver(current);
    setWarned(false);
  }

  async function save(writing: Writing) {
    try {
      await revise(writing, warned ? memory?.revision : opened);
    } catch (error) {
      if (hasCode(error, "CONFLICT")) setWarned(true);
      throw error;
    }
  }

  const explain = (error: Error) =>
    hasCode(error, "CONFLICT") &&
    current !== opened && (
      <p className="notice amber" role="alert">
        {words.changedMeanwhile} <q>{memory?.text}</q>
      </p>
    );
  return (
    <Editor
      label={label ?? words.text}
      initial={memory?.text}
      save={save}
      explain={explain}
      onDraft={startOver}
      {...rest}
    >
      {memory?.status === "CONTRADICTED" && <p className="notice amber">{words.contradicted}</p>}
    </Editor>
  );
}

function MarkButton({ id, essential }: { id: string; essential: boolean }) {
  const words = useWords();
  const toggle = () => change(MarkFactDocument, { id, essential: !essential });
  return (
    <ActionButton icon={essential ? StarOff : Star} label={essential ? words.unmark : words.mark} action={toggle} />
  );
}

/** Marking, deleting, or the way back from a deletion or a contradiction. */
export function StandingButtons({ memory }: { memory: MemoryStateFragment }) {
  const words = useWords();
  const common = useCommon();
  if (memory.__typename === "Trajectory" || memory.erasure) return null;
  if (memory.deletedAt) return <ActionButton icon={Undo2} label={words.restore} action={() => restoreMemory(memory)} />;
  if (memory.__typename === "Commitment" && memory.state !== "OPEN") return null;
  const reinstate = () => reinstateFact(memory.id);
  return (
    <>
      {memory.__typename === "Fact" && memory.status !== "CONTRADICTED" && (
        <MarkButton id={memory.id} essential={memory.essential} />
      )}
      {memory.status === "CONTRADICTED" && <ActionButton icon={Undo2} label={words.reinstate} action={reinstate} />}
      <ActionButton icon={Trash2} label={common.delete} action={() => deleteMemory(memory)} />
    </>
  );
}

export function EraseMemory({ memory }: { memory: MemoryStateFragment }) {
  return memory.__typename !== "Trajectory" && !memory.erasure && <EraseButton id={memory.id} />;
}

type Props = {
  memory: MemoryStateFragment;
  /** Shows it as it read at some earlier time. An edit still starts from what it says now. */
  earlier?: { text: string; revision: number };
  /** How to edit it, if it is a trajectory. A commitment's text cannot be edited. */
  revise?: Revise;
  /** Where it is, if the page shows it more than once. Each place has a draft of its own. */
  place?: string;
  /** The line under its text. */
  children?: ReactNode;
};

export function MemoryRow({ memory, earlier, revise, place = "now", children }: Props) {
  const common = useCommon();
  const vocabulary = useVocabulary();
  const { draft, editing, open, close, opener } = useEditing(`${memory.id} ${place}`);
  const save = { Fact: reviseFact(memory.id), Trajectory: revise, Commitment: undefined }[memory.__typename];
  if (editing && save) {
    return (
      <li className="memory-row">
        <Revising draft={draft} memory={memory} revise={save} onClose={close} />
      </li>
    );
  }
  return (
    <li className={memory.deletedAt ? "memory-row deleted" : "memory-row"}>
      <div>
        <Prose text={(earlier ?? memory).text} most={280} />
        <TextNow memory={memory} revision={earlier?.revision} />
        <WithheldQuotes memory={memory} />
        <div className="meta">
          {children}
          {earlier && <Since memory={memory} revision={earlier.revision} />}
          {!earlier && memory.replacedAt && <Pill>{vocabulary.replaced}</Pill>}
          {!earlier && <ForgottenPill memory={memory} />}
          {!earlier && <EssentialPill memory={memory} />}
          {memory.quarantined && <Pill tone="amber">{vocabulary.quarantined}</Pill>}
        </div>
      </div>
      <div className="row-actions">
        <TraceLink id={memory.id} />
        {save && !memory.deletedAt && <Button ref={opener} icon={Pencil} label={common.edit} onClick={open} />}
        <StandingButtons memory={memory} />
        {!earlier && <EraseMemory memory={memory} />}
      </div>
    </li>
  );
}

export function AddFact(about: { userExternalId: string; sessionId?: string }) {
  const words = useWords();
  const agentId = useId("agentId");
  const { draft, editing, open, close, opener } = useEditing(
    `${about.sessionId ?? agentId} fact about ${JSON.stringify(about.userExternalId)}`,
  );
  return editing ? (
    <Editor
      draft={draft}
      label={words.addFact}
      placeholder={words.factPlaceholder}
      save={(writing) => addFact({ agentId, ...about, ...writing })}
      onClose={close}
    />
  ) : (
    <Button ref={opener} className="add" look="quiet" icon={Plus} onClick={open}>
      {words.addFact}
    </Button>
  );
}
