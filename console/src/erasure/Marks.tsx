/** What other views show of erasure: the way to it, and what it leaves. */
import type { ErasedFragment } from "#operations";
import { Eraser } from "lucide-react";
import { Signed } from "../keys/Signed";
import { Button } from "../ui/Button";
import { useParameter } from "../ui/hooks";
import { Empty } from "../ui/States";
import { Pill } from "../ui/Text";
import { useWords } from "./words";
import "./erasure.css";

const COUNTS = [
  "memoryCount",
  "sessionCount",
  "messageCount",
  "derivedCount",
  "partCount",
  "noteCount",
  "referenceCount",
] as const;

type Counts = Record<(typeof COUNTS)[number], number>;

export const countsOf = (counts: Counts) => COUNTS.filter((name) => counts[name] > 0);

/** Opens the dialog, which asks first. With no children it shows only its icon. */
export function EraseButton({ id, label, children }: { id: string; label?: string; children?: string }) {
  const words = useWords();
  const [, open] = useParameter("erase");
  return (
    <Button
      icon={Eraser}
      label={children ? undefined : (label ?? words.erase)}
      aria-haspopup="dialog"
      onClick={() => open(id)}
    >
      {children}
    </Button>
  );
}

export function Unfinished({ erasure }: { erasure: ErasedFragment }) {
  const words = useWords();
  return erasure.unfinished && <p className="notice amber">{words.unfinishedHint}</p>;
}

export function Erased({ erasure }: { erasure: ErasedFragment }) {
  const words = useWords();
  return (
    <>
      {erasure.unfinished ? <Pill tone="amber">{words.unfinished}</Pill> : <Pill tone="red">{words.erased}</Pill>}
      <Signed at={erasure.at} by={erasure.author} />
    </>
  );
}

/** Stands in for the pages of a user or an agent that was erased. */
export function Tombstone({ id, kind, erasure }: { id: string; kind: "User" | "Agent"; erasure: ErasedFragment }) {
  const words = useWords();
  return (
    <div className="scroller">
      <Empty icon={Eraser} title={words[erasure.unfinished ? "begun" : "done"][kind]}>
        <p>
          <Signed at={erasure.at} by={erasure.author} />
        </p>
        {erasure.unfinished ? <Unfinished erasure={erasure} /> : <p>{words.tombstone}</p>}
        <EraseButton id={id}>{words.details}</EraseButton>
      </Empty>
    </div>
  );
}

export function Tally({ counts, className }: { counts: Counts; className: string }) {
  const words = useWords();
  const some = countsOf(counts);
  if (!some.length) return <p className="nothing">{words.noText}</p>;
  return (
    <ul className={className}>
      {some.map((name) => (
        <li key={name}>{words.counts[name](counts[name])}</li>
      ))}
    </ul>
  );
}
