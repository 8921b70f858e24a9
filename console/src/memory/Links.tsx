import type { MemoryRowFragment, QuoteFragment, TurnPlaceFragment } from "#operations";
import { Route } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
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

export function Learned({ memory }: { memory: MemoryRowFragment }) {
  const words = useWords();
  const day = useFormat().day(memory.learnedAt);
  const source = memory.extractedAt;
  if (!source) return <span>{words.added(day)}</span>;
  return (
    <>
      <TurnLink turn={source.turn} quote={source}>
        {memory.__typename === "Commitment" ? words.promised(day) : words.learned(day)}
      </TurnLink>
      <FromTool source={source} />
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

export function TraceLink({ id }: { id: string }) {
  const { trace } = useWords();
  return (
    <Link className="button quiet icon" to={tracePath(useId("agentId"), id)} aria-label={trace} title={trace}>
      <Route aria-hidden />
    </Link>
  );
}

/** What a turn taught, each leading to its trace. */
export function Extracted({ label, memories }: { label: string; memories: { id: string; text: string }[] }) {
  const agentId = useId("agentId");
  if (!memories.length) return null;
  return (
    <div className="extracted meta">
      {label}
      {memories.map(({ id, text }) => (
        <Link key={id} className="pill teal" to={tracePath(agentId, id)} title={text}>
          {text}
        </Link>
      ))}
    </div>
  );
}
