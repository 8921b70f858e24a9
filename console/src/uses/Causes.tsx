/** What a passage of a reply used, each thing beside the words that it came from. */
import { type OriginFragment, type UsedItemFragment, UsesOfTurnDocument } from "#operations";
import { X } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link } from "react-router";
import { useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary, wordFor } from "../language/vocabulary";
import { reviseTrajectory } from "../memory/changes";
import { Edited, editOf, FromTool, Learned, TurnLink } from "../memory/Links";
import { MemoryRow } from "../memory/MemoryRow";
import { StatusPill } from "../memory/Pills";
import { tracePath, useId } from "../paths";
import { Loaded } from "../ui/States";
import { Marked, Pill, Prose } from "../ui/Text";
import { holds, passagesOf, TONES } from "./passages";
import { usePassageLink } from "./Underlined";
import { useWords } from "./words";

type Item = UsedItemFragment["item"];
type Memory = Extract<Item, { revision: number }>;

const AROUND_A_QUOTE = 140;

const isMemory = (item: Item): item is Memory => "revision" in item;

/** Contradictions first, then what a builder can correct here, then the likeliest. */
function interest({ relation, item, score }: UsedItemFragment): number {
  return (relation === "CONTRADICTS" ? 4 : 0) + (isMemory(item) ? 2 : 0) + score;
}

export const byInterest = (one: UsedItemFragment, other: UsedItemFragment) => interest(other) - interest(one);

/** Leaves out an excerpt that is on show already, as the source of a memory that was used in the same way. */
function withoutRepeats(uses: UsedItemFragment[]): UsedItemFragment[] {
  const isOnShow = (excerpt: UsedItemFragment) =>
    uses.some(
      ({ item, relation }) =>
        relation === excerpt.relation && isMemory(item) && item.extractedAt?.message.id === excerpt.item.id,
    );
  return uses.filter((use) => !isOnShow(use));
}

export function RelationPill({ relation }: Pick<UsedItemFragment, "relation">) {
  return <Pill tone={TONES[relation]}>{useWords().relations[relation]}</Pill>;
}

/** A quote with the words around it, since those often show how it was misread. */
function Said({ source }: { source: OriginFragment }) {
  const letters = Array.from(source.message.text);
  const [from, to] = [Math.max(0, source.start - AROUND_A_QUOTE), source.end + AROUND_A_QUOTE];
  return (
    <>
      <blockquote className="prose" dir="auto">
        {from > 0 && "…"}
        <Marked letters={letters} from={from} to={to} mark={source} />
        {to < letters.length && "…"}
      </blockquote>
      <div className="meta">
        <span>{useVocabulary().role[source.message.role]}</span>
        <TurnLink turn={source.turn} quote={source} />
        <span>{useFormat().day(source.turn.at)}</span>
        <FromTool source={source} />
      </div>
    </>
  );
}

function Origin({ item }: { item: Item }) {
  const words = useWords();
  const agentId = useId("agentId");
  if (isMemory(item) && item.extractedAt) return <Said source={item.extractedAt} />;
  if (item.__typename === "Reference") return <p className="muted">{words.reported}</p>;
  if (item.__typename === "Message") {
    return (
      <p className="muted">
        {words.saidEarlier} <TurnLink turn={item.turn} />
      </p>
    );
  }
  return (
    <p className="muted">
      {isMemory(item) ? words.noQuote : words.written}{" "}
      <Link className="link" to={tracePath(agentId, item.id)}>
        {words.openTrace}
      </Link>
    </p>
  );
}

function Remembered({ use, memory }: { use: UsedItemFragment; memory: Memory }) {
  const vocabulary = useVocabulary();
  const earlier = { text: use.sentText, revision: use.revision ?? memory.revision };
  const revise = memory.user ? reviseTrajectory(memory.user.id) : undefined;
  return (
    <ul>
      <MemoryRow memory={memory} earlier={earlier} place="cause" revise={revise}>
        {memory.extractedAt ? <Edited memory={memory} /> : <Learned memory={memory} />}
        {!editOf(memory) && <span>{vocabulary.provenance[memory.provenance]}</span>}
        {memory.status !== "ACTIVE" && <StatusPill status={memory.status} />}
      </MemoryRow>
    </ul>
  );
}

function Cause({ use }: { use: UsedItemFragment }) {
  const words = useWords();
  const { kind, layer } = useVocabulary();
  const { item } = use;
  const reworded = isMemory(item) && item.extractedAt && (use.revision ?? 1) > 1;
  return (
    <li className="cause">
      <div>
        <div className="meta">
          <RelationPill relation={use.relation} />
          <strong>{isMemory(item) && !item.user ? layer.AGENT_KNOWLEDGE : wordFor(kind, item.__typename)}</strong>
        </div>
        {isMemory(item) ? <Remembered use={use} memory={item} /> : <Prose text={use.sentText} most={200} />}
      </div>
      <div>
        <div className="meta">
          <strong>{reworded ? words.firstCameFrom : words.cameFrom}</strong>
        </div>
        <Origin item={item} />
      </div>
    </li>
  );
}

export function Causes({ turnId, position }: { turnId: string; position: number }) {
  const words = useWords();
  const { close } = useCommon();
  const panel = useRef<HTMLElement>(null);
  const query = useRead(UsesOfTurnDocument, { id: turnId });
  const passage = passagesOf(query.data?.turn?.uses ?? []).find((each) => holds(each, position));
  const start = passage?.start;
  useEffect(() => {
    if (start !== undefined) panel.current?.scrollIntoView({ block: "nearest" });
  }, [start]);
  return (
    <section ref={panel} className="card causes" aria-label={words.title}>
      <Loaded query={query}>
        {() => (
          <ul>
            {withoutRepeats(passage?.uses ?? [])
              .toSorted(byInterest)
              .map((use) => (
                <Cause key={use.item.id} use={use} />
              ))}
          </ul>
        )}
      </Loaded>
      <footer className="meta">
        <span>{words.estimate}</span>
        <Link {...usePassageLink(turnId)} className="button quiet icon" aria-label={close} title={close}>
          <X aria-hidden />
        </Link>
      </footer>
    </section>
  );
}
