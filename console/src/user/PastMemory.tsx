import {
  type MemoryStateFragment,
  PastCommitmentsDocument,
  PastFactsDocument,
  PastLongTermDocument,
} from "#operations";
import { type List, useList, useRead } from "../api/reading";
import { Erased } from "../erasure/Marks";
import { useCommon } from "../language/common";
import { useVocabulary } from "../language/vocabulary";
import { TraceLink } from "../memory/Links";
import { StatePill, StatusPill } from "../memory/Pills";
import { Field } from "../ui/Fields";
import { Section } from "../ui/Page";
import { Listed, Loaded } from "../ui/States";
import { Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

/** As a `datetime-local` field holds it. Swedish writes it that way, but for the T. */
const localTime = (moment: string) => new Date(moment).toLocaleString("sv").replace(" ", "T");

function Rows({ title, list }: { title: string; list: List<MemoryStateFragment> }) {
  const common = useCommon();
  const vocabulary = useVocabulary();
  return (
    <Section title={title} count={list.query.data && list.total}>
      <Listed list={list} empty={<p className="nothing">{common.none}</p>}>
        {(memories) => (
          <ul>
            {memories.map((memory) => (
              <li key={memory.id} className="memory-row">
                <div>
                  <Prose text={memory.text} most={280} />
                  <div className="meta">
                    {memory.__typename === "Commitment" ? (
                      <StatePill state={memory.state} />
                    ) : (
                      <StatusPill status={memory.status} />
                    )}
                    <span>{common.revision(memory.revision)}</span>
                    {memory.quarantined && <Pill tone="amber">{vocabulary.quarantined}</Pill>}
                    {memory.erasure && <Erased erasure={memory.erasure} />}
                  </div>
                </div>
                <TraceLink id={memory.id} />
              </li>
            ))}
          </ul>
        )}
      </Listed>
    </Section>
  );
}

function Written({ title, written }: { title: string; written: { id: string; text: string } | null | undefined }) {
  const common = useCommon();
  return (
    <Section title={title} aside={written && <TraceLink id={written.id} />}>
      {written ? <Prose text={written.text} most={400} /> : <p className="nothing">{common.none}</p>}
    </Section>
  );
}

type Props = { userId: string; at: string; onMove: (to: string) => void };

/** A user's memory as it stood at a moment. Nothing here can be changed. */
export function PastMemory({ userId: id, at, onMove }: Props) {
  const words = useWords().past;
  const common = useCommon();
  const { kind } = useVocabulary();
  const facts = useList(PastFactsDocument, { id, at }, ({ user }) => user?.facts, { fromEnd: true });
  const commitments = useList(PastCommitmentsDocument, { id, at }, ({ user }) => user?.commitments, { fromEnd: true });
  const longTerm = useRead(PastLongTermDocument, { id, at });
  return (
    <>
      <Field label={words.moment} hint={words.hint}>
        <input
          type="datetime-local"
          step={1}
          min="1970-01-01T00:00"
          max="8999-01-01T00:00"
          required
          defaultValue={localTime(at)}
          onChange={({ target }) => target.validity.valid && onMove(new Date(target.value).toISOString())}
        />
      </Field>
      <Rows title={common.facts} list={facts} />
      <Rows title={common.commitments} list={commitments} />
      <Loaded query={longTerm}>
        {({ user }) => (
          <>
            <Written title={kind.Portrait} written={user?.portrait} />
            <Written title={common.trajectory} written={user?.trajectory} />
          </>
        )}
      </Loaded>
    </>
  );
}
