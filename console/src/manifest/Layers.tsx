import type { CallFragment, SentFragment } from "#operations";
import { useCommon } from "../language/common";
import { useVocabulary } from "../language/vocabulary";
import { Section } from "../ui/Page";
import { ItemRow, textOf } from "./ItemRow";
import { useWords } from "./words";

type Group = { title: string; has: (sent: SentFragment) => boolean; evenIfEmpty?: boolean; mixesLayers?: boolean };

const inLayer = (layer: SentFragment["layer"]) => (sent: SentFragment) => sent.layer === layer;

/** Every item of a prompt, once. The user's facts come first, since a wrong answer most often starts there. */
export function Layers({ call }: { call: CallFragment }) {
  const words = useWords();
  const common = useCommon();
  const { layer } = useVocabulary();
  const pinned = new Set(call.l3.pinnedFactIds);
  const groups: Group[] = [
    { title: words.pinned, has: ({ item }) => pinned.has(item.id), evenIfEmpty: true, mixesLayers: true },
    { title: common.commitments, has: ({ item }) => item.__typename === "Commitment", mixesLayers: true },
    { title: words.summaries, has: inLayer("SESSION_SUMMARY"), evenIfEmpty: true },
    { title: words.compaction, has: inLayer("COMPACTION"), evenIfEmpty: true },
    { title: words.portraitAndTrajectory, has: inLayer("BLOCK_0") },
    { title: words.excerpts, has: inLayer("RECALLED") },
    { title: layer.REFERENCE, has: inLayer("REFERENCE") },
    { title: layer.AGENT_KNOWLEDGE, has: inLayer("AGENT_KNOWLEDGE") },
  ];
  const sections = groups.map((group) => {
    const members = call.injections.filter((sent) => groups.find(({ has }) => has(sent)) === group);
    if (!members.length && !group.evenIfEmpty) return null;
    return (
      <Section key={group.title} title={group.title} count={members.length}>
        {members.length ? (
          <ul className="card rows">
            {members.map((sent) => (
              <ItemRow
                key={`${sent.layer} ${sent.rank}`}
                item={sent.item}
                text={sent.text}
                revision={sent.revision}
                labels={group.mixesLayers && layer[sent.layer]}
              />
            ))}
          </ul>
        ) : (
          <p className="nothing">{common.none}</p>
        )}
      </Section>
    );
  });
  return (
    <>
      {sections}
      {call.sentInside.length > 0 && (
        <Section
          title={words.sentInside}
          count={call.sentInside.length}
          aside={<span className="meta">{words.asItReadsNow}</span>}
        >
          <ul className="card rows">
            {call.sentInside.map((item) => (
              <ItemRow key={item.id} item={item} text={textOf(item)} />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
