import type { LearningFragment, MemoryRowFragment, QuoteFragment, TurnPlaceFragment } from "#operations";
import { Route } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { Signed } from "../keys/Signed";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { quoteParameter, type Stretch, tracePath, transcriptPath, useId } from "../paths";
import { useWide } from "../ui/hooks";
import { Pill } from "../ui/Text";
import { useWords } from "./words";

type TurnLinkProps = {
  turn: TurnPlaceFragment;
  quote?: Stretch;
  use?: number;
  className?: string;
  children?: ReactNode;
};

/** Scrolls to a turn, wherever it is, and highlights a quote in it, or opens the `use` that starts there in its reply. */
export function TurnLink({ turn, quote, use, className = "link", children }: TurnLinkProps) {
  const words = useCommon();
  const here = useLocation();
  const wide = useWide();
  const pathname = transcriptPath(useId("agentId"), turn.session);
  // With room for both, the tab that the link is in stays open beside the turn.
  const search = new URLSearchParams(wide && here.pathname === pathname ? here.search : "");
  for (const name of ["sent", "view", "erase", "quote", "use"]) search.delete(name);
  search.set("turn", turn.id);
  if (quote) search.set("quote", quoteParameter(quote));
  if (use !== undefined) search.set("use", String(use));
  return (
    <Link className={className} to={{ pathname, search: `?${search}` }} state="landing">
      {children ?? words.place(turn.session.number, turn.index)}
    </Link>
  );
}

export function editOf(memory: MemoryRowFragment) {
  return memory.__typename === "Fact" ? memory.lastEdit : null;
}

/** Who gave a fact its present text, if that is not what was first said or written. */
export function Edited({ memory }: { memory: MemoryRowFragment }) {
  const { provenance } = useVocabulary();
  const edit = editOf(memory);
  if (!edit) return null;
  return (
    <span>
      {provenance[edit.provenance]} · <Signed at={edit.at} by={edit.author} />
    </span>
  );
}

export function Learned({ memory }: { memory: MemoryRowFragment }) {
  const words = useWords();
  const day = useFormat().day(memory.learnedAt);
  const source = memory.extractedAt;
  const said = editOf(memory)
    ? words.firstLearned
    : memory.__typename === "Commitment"
      ? words.promised
      : words.learned;
  return (
    <>
      <Edited memory={memory} />
      {source ? (
        <TurnLink turn={source.turn} quote={source}>
          {said(day)}
        </TurnLink>
      ) : (
        <span>{words.added(day)}</span>
      )}
      {source && <FromTool source={source} />}
    </>
  );
}

/** Marks words that are a trusted tool's result, which the user never said. */
export function FromTool({ source }: { source: QuoteFragment }) {
  const words = useWords();
  return source.tool && <Pill>{words.fromTool(source.tool)}</Pill>;
}

export function Due({ memory }: { memory: MemoryRowFragment }) {
  const words = useWords();
  const format = useFormat();
  if (memory.__typename !== "Commitment" || memory.state !== "OPEN" || !memory.dueAt) return null;
  // A promise falls due at the end of its user's day, which may be the next day here.
  return <span>{words.due(format.day(memory.dueAt, memory.user?.timeZone ?? "UTC"))}</span>;
}

export function Expiry({ memory: { expiresAt } }: { memory: MemoryRowFragment }) {
  const format = useFormat();
  return expiresAt && <span>{format.expiry(expiresAt)}</span>;
}

export function TraceLink({ id }: { id: string }) {
  const { trace } = useWords();
  return (
    <Link className="button quiet icon" to={tracePath(useId("agentId"), id)} aria-label={trace} title={trace}>
      <Route aria-hidden />
    </Link>
  );
}

const OUTCOME_TONES = { SAVED: "teal", ALREADY_KNOWN: "grey", HELD: "amber", KEPT_OUT: "amber" } as const;

/** What a turn taught, by what came of it and in the words that it taught. Each leads to its trace. */
export function Learnings({ saved, learnings }: { saved: string; learnings: LearningFragment[] }) {
  const words = useWords();
  const agentId = useId("agentId");
  const labels = { SAVED: saved, ...words.outcomes };
  const standing = learnings.filter(({ memory }) => !memory.deletedAt);
  return [...new Set(standing.map(({ outcome }) => outcome))].map((outcome) => (
    <div key={outcome} className="extracted meta">
      {labels[outcome]}
      {standing
        .filter((each) => each.outcome === outcome)
        .map(({ memory, revision }) => (
          <Fragment key={memory.id}>
            <Link className={`pill ${OUTCOME_TONES[outcome]}`} to={tracePath(agentId, memory.id)} title={revision.text}>
              {revision.text}
            </Link>
            {revision.number !== memory.revision && <Pill tone="amber">{words.editedSince}</Pill>}
          </Fragment>
        ))}
    </div>
  ));
}
