import { ReplayDocument, type ReplayMutation, type ReplayMutationVariables, type SentFragment } from "#operations";
import { Pencil, Play, Undo2 } from "lucide-react";
import { type SubmitEvent, useEffect, useRef } from "react";
import { attempt } from "../api/client";
import { useCommon } from "../language/common";
import { useVocabulary } from "../language/vocabulary";
import { Button } from "../ui/Button";
import { useDraft } from "../ui/drafts";
import { Section } from "../ui/Page";
import { Refused } from "../ui/States";
import { Answer, Lines, type PanelProps } from "./parts";
import { useAnswer } from "./useAnswer";
import { useWords } from "./words";

/** What becomes of an item in the replay: new words, null to leave it out, or undefined to send it as it was. */
type Edit = string | null | undefined;

function Choice({ lines, edit, onEdit }: { lines: SentFragment[]; edit: Edit; onEdit: (edit: Edit) => void }) {
  const words = useWords().replay;
  const { layer } = useVocabulary();
  const text = lines.map((line) => line.text).join(" … ");
  const reworded = typeof edit === "string";
  return (
    <li className="memory-row choice">
      <div>
        <label className="check">
          <input
            type="checkbox"
            checked={edit !== null}
            onChange={(event) => onEdit(event.target.checked ? undefined : null)}
          />
          <span dir="auto" className={edit === undefined ? undefined : "struck"}>
            {text}
          </span>
        </label>
        {reworded && (
          <textarea
            aria-label={words.newWords}
            required
            value={edit}
            onChange={(event) => onEdit(event.target.value)}
          />
        )}
      </div>
      <span className="meta wide-only">{lines[0] && layer[lines[0].layer]}</span>
      <Button
        icon={reworded ? Undo2 : Pencil}
        label={reworded ? words.keepWords : words.reword}
        onClick={() => onEdit(reworded ? undefined : text)}
      />
    </li>
  );
}

function Outcome({ replay, asked }: { replay: ReplayMutation["result"]; asked: ReplayMutationVariables }) {
  const words = useWords();
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => top.current?.focus(), []);
  const chosen = new Set([asked.without, [asked.reword].flat().map(({ id }) => id)].flat());
  const echoes = replay.altered?.filter(({ item }) => !chosen.has(item.id)) ?? [];
  return (
    <>
      <div ref={top} className="answers" tabIndex={-1}>
        <Answer title={words.original} text={replay.originalReply} />
        <Answer title={words.control} text={replay.controlReply} />
        <Answer title={words.replay.altered} text={replay.reply} tone="teal" />
      </div>
      {echoes.length > 0 && (
        <details className="fold">
          <summary>{words.replay.echoes(echoes.length)}</summary>
          <Lines lines={echoes} />
        </details>
      )}
    </>
  );
}

export function Replay({ turn, call }: PanelProps) {
  const words = useWords().replay;
  const { cancel } = useCommon();
  const [edits = {}, setEdits] = useDraft<Record<string, Edit>>(`replay ${turn.id}`);
  const { ask, answer, asked, error, isPending } = useAnswer("replay", turn.id, (changes: ReplayMutationVariables) =>
    attempt(ReplayDocument, changes),
  );
  // Two excerpts of one message are one item, and stay or go together.
  const ids = [...new Set(call.injections.map(({ item }) => item.id))];
  const without = ids.filter((id) => edits[id] === null);
  const reword = Object.entries(edits).flatMap(([id, text]) => (typeof text === "string" ? [{ id, text }] : []));

  function change(id: string, edit: Edit) {
    const changed = Object.entries({ ...edits, [id]: edit }).filter(([, each]) => each !== undefined);
    setEdits(changed.length ? Object.fromEntries(changed) : undefined);
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!isPending) ask({ turnId: turn.id, without, reword });
  }

  return (
    <form className="stack" onSubmit={submit}>
      <p className="muted">{words.lead}</p>
      {answer && asked && <Outcome replay={answer} asked={asked} />}
      <Section title={words.inThePrompt} count={ids.length}>
        {ids.length > 0 && (
          <ul className="card rows">
            {ids.map((id) => (
              <Choice
                key={id}
                lines={call.injections.filter(({ item }) => item.id === id)}
                edit={edits[id]}
                onEdit={(edit) => change(id, edit)}
              />
            ))}
          </ul>
        )}
      </Section>
      <div className="toolbar run-bar">
        <Refused error={error} />
        <span className="meta">{words.changes(without.length, reword.length)}</span>
        {without.length + reword.length > 0 && (
          <Button look="quiet" onClick={() => setEdits(undefined)}>
            {cancel}
          </Button>
        )}
        <Button look="primary" type="submit" icon={Play} busy={isPending}>
          {isPending ? words.running : words.run}
        </Button>
      </div>
    </form>
  );
}
