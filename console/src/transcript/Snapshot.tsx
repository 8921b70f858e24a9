import {
  type EntryFragment,
  SnapshotCommitmentsDocument,
  SnapshotFactsDocument,
  SnapshotTrajectoryDocument,
  type TranscriptTurnFragment,
} from "#operations";
import { Layers } from "lucide-react";
import { useRef } from "react";
import { type List, useList, useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { type Revise, reviseTrajectory } from "../memory/changes";
import { AddFact, MemoryRow } from "../memory/MemoryRow";
import { StatePill } from "../memory/Pills";
import { useNearView } from "../ui/hooks";
import { Section } from "../ui/Page";
import { Listed } from "../ui/States";
import { Pill } from "../ui/Text";
import { useWords } from "./words";

export type Speaker = { id: string; externalId: string };

const LOAD_AHEAD_PX = 300;

function Entry({ entry, place, revise }: { entry: EntryFragment; place: string; revise?: Revise }) {
  const words = useWords();
  return (
    <MemoryRow memory={entry.memory} earlier={entry} place={place} revise={revise}>
      {entry.isNew && <Pill tone="teal">{words.isNew}</Pill>}
      {entry.state && <StatePill state={entry.state} />}
    </MemoryRow>
  );
}

function Entries({ title, place, list }: { title: string; place: string; list: List<EntryFragment> }) {
  const common = useCommon();
  return (
    <Section title={title} count={list.query.data && list.total}>
      <Listed list={list} empty={<p className="nothing">{common.none}</p>}>
        {(entries) => (
          <ul>
            {entries.map((entry) => (
              <Entry key={entry.memory.id} entry={entry} place={place} />
            ))}
          </ul>
        )}
      </Listed>
    </Section>
  );
}

/** Memory after a session, the newest first. It is costly to work out, so it is read only while in sight. */
export function Snapshot({ session, user }: Pick<TranscriptTurnFragment, "session"> & { user: Speaker }) {
  const words = useWords();
  const common = useCommon();
  const format = useFormat();
  const card = useRef<HTMLElement>(null);
  const enabled = useNearView(card, LOAD_AHEAD_PX);
  const { id, number, postProcessedAt } = session;
  const reading = { enabled, staleTime: 30_000 };
  const options = { ...reading, fromEnd: true, firstSize: 4 };
  const facts = useList(SnapshotFactsDocument, { id }, (result) => result.session?.snapshot?.facts, options);
  const commitments = useList(
    SnapshotCommitmentsDocument,
    { id },
    (result) => result.session?.snapshot?.commitments,
    options,
  );
  const trajectory = useRead(SnapshotTrajectoryDocument, { id }, reading).data?.session?.snapshot?.trajectory;
  return (
    <section ref={card} className="card snapshot" aria-label={words.after(number)}>
      <div className="identity snapshot-head">
        <Layers aria-hidden />
        <div>
          <h2>{words.after(number)}</h2>
          <span className="meta">
            {postProcessedAt ? words.postProcessed(format.day(postProcessedAt)) : words.notPostProcessed}
          </span>
        </div>
      </div>
      <div className="snapshot-body">
        <div className="section">
          <Entries title={common.facts} place={id} list={facts} />
          <AddFact userExternalId={user.externalId} sessionId={id} />
        </div>
        {(commitments.total > 0 || commitments.query.isError) && (
          <Entries title={common.commitments} place={id} list={commitments} />
        )}
        {trajectory && (
          <Section title={common.trajectory}>
            <ul>
              <Entry entry={trajectory} place={id} revise={reviseTrajectory(user.id)} />
            </ul>
          </Section>
        )}
      </div>
    </section>
  );
}
