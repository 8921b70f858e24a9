import type { CommitmentState, MemoryStateFragment, MemoryStatus, PortraitStatus } from "#operations";
import { Erased } from "../erasure/Marks";
import { useVocabulary } from "../language/vocabulary";
import { Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

const STATUS_TONES = {
  ACTIVE: "green",
  STALE: "amber",
  RESOLVED: "blue",
  CONTRADICTED: "red",
  ARCHIVED: "grey",
  SUPERSEDED: "grey",
} as const;
const STATE_TONES = { OPEN: "amber", DONE: "green", ABANDONED: "grey" } as const;

export function StatusPill({ status }: { status: MemoryStatus | PortraitStatus }) {
  return <Pill tone={STATUS_TONES[status]}>{useVocabulary().status[status]}</Pill>;
}

export function StatePill({ state }: { state: CommitmentState }) {
  return <Pill tone={STATE_TONES[state]}>{useVocabulary().state[state]}</Pill>;
}

export function EssentialPill({ memory }: { memory: MemoryStateFragment }) {
  const words = useWords();
  return memory.__typename === "Fact" && memory.essential && <Pill tone="blue">{words.essential}</Pill>;
}

export function ForgottenPill({ memory }: { memory: MemoryStateFragment }) {
  const words = useWords();
  return memory.forgotten && !memory.erasure && <Pill tone="red">{words.forgotten}</Pill>;
}

type Then = { memory: MemoryStateFragment; revision: number | null | undefined };

/** What has become of a memory since an earlier revision of it was sent or recorded. */
export function Since({ memory, revision }: Then) {
  const words = useWords();
  if (memory.erasure) return <Erased erasure={memory.erasure} />;
  if (memory.replacedAt) return <Pill>{words.replacedSince}</Pill>;
  if (memory.deletedAt) return <Pill tone="red">{memory.forgotten ? words.forgotten : words.deletedSince}</Pill>;
  return revision && revision !== memory.revision ? <Pill tone="amber">{words.editedSince}</Pill> : null;
}

/** Flags what prompts leave out of a trajectory or a commitment. */
export function WithheldQuotes({ memory }: { memory: MemoryStateFragment }) {
  const words = useWords();
  if (!memory.withheldQuotes.length) return null;
  return (
    <p className="notice amber">
      {words.withheldQuotes} <q dir="auto">{memory.withheldQuotes.join(" … ")}</q>
    </p>
  );
}

export function TextNow({ memory, revision }: Then) {
  const words = useWords();
  if (!revision || revision === memory.revision || memory.deletedAt) return null;
  return <Prose className="text-now" text={`${words.now}: ${memory.text}`} most={240} />;
}
