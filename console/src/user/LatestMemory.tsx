import { LatestCommitmentsDocument, LatestFactsDocument, LongTermDocument, type MemoryRowFragment } from "#operations";
import { useState } from "react";
import { useList, useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useVocabulary } from "../language/vocabulary";
import { reviseTrajectory } from "../memory/changes";
import { Due, editOf, Expiry, Learned, TraceLink } from "../memory/Links";
import { AddFact, MemoryRow, Revising } from "../memory/MemoryRow";
import { StatePill, StatusPill, WithheldQuotes } from "../memory/Pills";
import { SearchBox } from "../ui/Fields";
import { Section } from "../ui/Page";
import { Listed, Loaded } from "../ui/States";
import { Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

function Rows({ memories }: { memories: MemoryRowFragment[] }) {
  const vocabulary = useVocabulary();
  return (
    <ul>
      {memories.map((memory) => (
        <MemoryRow key={memory.id} memory={memory}>
          {memory.__typename === "Commitment" && <StatePill state={memory.state} />}
          <Learned memory={memory} />
          <Due memory={memory} />
          {memory.__typename === "Fact" && memory.status !== "ACTIVE" && <StatusPill status={memory.status} />}
          {memory.provenance.startsWith("BUILDER") && !editOf(memory) && (
            <span>{vocabulary.provenance[memory.provenance]}</span>
          )}
          <Expiry memory={memory} />
        </MemoryRow>
      ))}
    </ul>
  );
}

function LongTerm({ userId }: { userId: string }) {
  const words = useWords().latest;
  const common = useCommon();
  const vocabulary = useVocabulary();
  const query = useRead(LongTermDocument, { id: userId });
  const [portrait] = query.data?.user?.portraits.nodes ?? [];
  const trajectory = query.data?.user?.trajectory;
  return (
    <Loaded query={query}>
      {() => (
        <>
          <Section title={vocabulary.kind.Portrait} aside={portrait && <TraceLink id={portrait.id} />}>
            {portrait ? <Prose text={portrait.text} most={400} /> : <p className="nothing">{words.noPortrait}</p>}
            {portrait?.withheld && (
              <p>
                <Pill tone="amber">{vocabulary.withheld}</Pill>
              </p>
            )}
          </Section>
          <Section title={common.trajectory} aside={trajectory && <TraceLink id={trajectory.id} />}>
            <Revising
              draft={`${userId} trajectory`}
              memory={trajectory}
              revise={reviseTrajectory(userId)}
              label={common.trajectory}
              placeholder={words.noTrajectory}
            />
            {trajectory?.provenance === "RULE_EXTRACTED" && <p className="meta">{words.trajectoryByRules}</p>}
            {trajectory && <WithheldQuotes memory={trajectory} />}
          </Section>
        </>
      )}
    </Loaded>
  );
}

export function LatestMemory({ userId: id, externalId }: { userId: string; externalId: string | undefined }) {
  const words = useWords().latest;
  const common = useCommon();
  const [text, setText] = useState("");
  const [deleted, setDeleted] = useState(false);
  // A search reaches every fact, since an archived one can still be recalled, and so can still be wrong.
  const status = text || deleted ? null : (["ACTIVE", "STALE"] as const).slice();
  const options = { fromEnd: true, filtered: true };
  const facts = useList(LatestFactsDocument, { id, text, status, deleted }, (result) => result.user?.facts, options);
  const commitments = useList(
    LatestCommitmentsDocument,
    { id, deleted },
    (result) => result.user?.commitments,
    options,
  );
  const noFacts = text ? common.noMatch : deleted ? common.none : words.noFacts;
  return (
    <>
      <h3 className="eyebrow">{words.shortTerm}</h3>
      <div className="toolbar">
        <SearchBox label={words.search} value={text} onChange={setText} />
        <label className="check">
          <input type="checkbox" checked={deleted} onChange={(event) => setDeleted(event.target.checked)} />
          {words.showDeleted}
        </label>
      </div>
      <Section title={common.facts} count={facts.query.data && facts.total}>
        <Listed list={facts} empty={<p className="nothing">{noFacts}</p>}>
          {(items) => <Rows memories={items} />}
        </Listed>
        {externalId !== undefined && !deleted && <AddFact userExternalId={externalId} />}
      </Section>
      <Section title={common.commitments} count={commitments.query.data && commitments.total}>
        <Listed list={commitments} empty={<p className="nothing">{common.none}</p>}>
          {(items) => <Rows memories={items} />}
        </Listed>
      </Section>
      <h3 className="eyebrow">{words.longTerm}</h3>
      <LongTerm userId={id} />
    </>
  );
}
