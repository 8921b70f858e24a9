import type { CallFragment, OmittedFragment, SentFragment } from "#operations";
import { useFormat } from "../language/format";
import { useVocabulary, wordFor } from "../language/vocabulary";
import { Section } from "../ui/Page";
import { Pill } from "../ui/Text";
import { ItemRow, textOf } from "./ItemRow";
import { useWords } from "./words";

const REASON_TONES = { RANKED_LOW: "grey", OVER_BUDGET: "amber", WITHHELD: "red", REPEATED: "grey" } as const;

function Score({ score }: { score: number | null | undefined }) {
  const format = useFormat();
  return typeof score === "number" && <strong className="score">{format.score(score)}</strong>;
}

function Signals({ signals, largest }: Pick<SentFragment, "signals"> & { largest: number }) {
  const words = useWords();
  const format = useFormat();
  return (
    <ul className="signals">
      {signals
        .toSorted((one, other) => other.value - one.value)
        .map(({ name, value }) => (
          <li key={name} className={value < 0 ? "red" : "blue"} title={name}>
            <span className="one-line">{wordFor(words.signals, name)}</span>
            <span aria-hidden style={{ width: `${(100 * Math.abs(value)) / largest}%` }} />
            <span>{format.score(value)}</span>
          </li>
        ))}
    </ul>
  );
}

type LeftOutProps = { title: string; omitted: OmittedFragment[]; inside: { id: string }[] };

function LeftOut({ title, omitted, inside }: LeftOutProps) {
  const words = useWords();
  const { reception } = useVocabulary();
  if (!omitted.length) return null;
  return (
    <Section title={title} count={omitted.length} aside={<span className="meta">{words.asItReadsNow}</span>}>
      <ul className="card rows">
        {omitted.map(({ item, reason, score }) => (
          <ItemRow
            key={`${item.id} ${score}`}
            item={item}
            text={textOf(item)}
            labels={
              <>
                {inside.some(({ id }) => id === item.id) && <Pill tone="cyan">{reception.INSIDE}</Pill>}
                <Pill tone={REASON_TONES[reason]}>{words.reasons[reason]}</Pill>
                <Score score={score} />
              </>
            }
          />
        ))}
      </ul>
    </Section>
  );
}

export function Ranking({ call }: { call: CallFragment }) {
  const words = useWords();
  const format = useFormat();
  const { kind } = useVocabulary();
  const ranked = call.injections
    .filter(({ score }) => typeof score === "number")
    .toSorted((one, other) => (other.score ?? 0) - (one.score ?? 0));
  const largest = Math.max(...ranked.flatMap(({ signals }) => signals.map(({ value }) => Math.abs(value))));
  const cutOff = typeof call.cutOff === "number" && (
    <span className="meta">{words.cutOff(format.score(call.cutOff))}</span>
  );
  return (
    <>
      <Section title={words.ranked} count={ranked.length} aside={cutOff}>
        {ranked.length ? (
          <ol className="card rows">
            {ranked.map((sent) => (
              <ItemRow
                key={`${sent.layer} ${sent.rank}`}
                item={sent.item}
                text={sent.text}
                revision={sent.revision}
                labels={
                  <>
                    <Pill>{wordFor(kind, sent.item.__typename)}</Pill>
                    <Score score={sent.score} />
                  </>
                }
              >
                <Signals signals={sent.signals} largest={largest} />
              </ItemRow>
            ))}
          </ol>
        ) : (
          <p className="nothing">{words.nothingRanked}</p>
        )}
      </Section>
      <LeftOut title={words.nearMisses} omitted={call.nearMisses} inside={call.sentInside} />
      <LeftOut title={words.exclusions} omitted={call.exclusions} inside={call.sentInside} />
    </>
  );
}
