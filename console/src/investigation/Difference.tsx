import { DifferenceDocument, type DifferenceQuery, NearbyTurnsDocument } from "#operations";
import { useState } from "react";
import { useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { ItemRow } from "../manifest/ItemRow";
import { Field } from "../ui/Fields";
import { Figures, Section } from "../ui/Page";
import { Loaded } from "../ui/States";
import { Prose } from "../ui/Text";
import { Lines, type PanelProps } from "./parts";
import { useWords } from "./words";

const SETTINGS = ["instructionsChanged", "toolsChanged", "modelChanged"] as const;
const SNIPPET = 60;

function Changes({ diff }: { diff: NonNullable<NonNullable<DifferenceQuery["turn"]>["diff"]> }) {
  const words = useWords().difference;
  const format = useFormat();
  const { layer } = useVocabulary();
  return (
    <>
      <Figures
        figures={[
          ...(["added", "removed", "changed"] as const).map((name) => ({
            label: words[name],
            value: diff[name].length,
          })),
          { label: words.unchanged, value: diff.unchangedCount },
          { label: words.tokens, value: (diff.tokenChange > 0 ? "+" : "") + format.number(diff.tokenChange) },
        ]}
      />
      {SETTINGS.filter((name) => diff[name]).map((name) => (
        <p key={name} className="notice amber">
          {words[name]}
        </p>
      ))}
      {diff.changed.length > 0 && (
        <Section title={words.changed} count={diff.changed.length}>
          <ul className="card rows">
            {diff.changed.map(({ before, after }) => (
              <ItemRow
                key={`${after.layer} ${after.rank}`}
                item={after.item}
                text={after.text}
                revision={after.revision}
                labels={[...new Set([layer[before.layer], layer[after.layer]])].join(" → ")}
              >
                {before.text !== after.text && (
                  <Prose className="text-now" text={`${words.there}: ${before.text}`} most={240} />
                )}
              </ItemRow>
            ))}
          </ul>
        </Section>
      )}
      {(["added", "removed"] as const)
        .filter((name) => diff[name].length > 0)
        .map((name) => (
          <Section key={name} title={words[name]} count={diff[name].length}>
            <Lines lines={diff[name]} />
          </Section>
        ))}
    </>
  );
}

export function Difference({ turn: { id: turnId, session } }: PanelProps) {
  const words = useWords().difference;
  const common = useCommon();
  const ownerId = session.user && !session.deletedAt ? session.user.id : session.id;
  const nearby = useRead(NearbyTurnsDocument, { ownerId, turnId });
  const owner = nearby.data?.node;
  const turns = owner && "turns" in owner ? owner.turns.nodes.filter(({ manifest }) => manifest) : [];
  const place = turns.findIndex(({ id }) => id === turnId);
  const [chosen, choose] = useState<string>();
  const against = chosen ?? (turns[place - 1] ?? turns[place + 1])?.id;
  const query = useRead(DifferenceDocument, { turnId, against: against ?? "" }, { enabled: Boolean(against) });
  if (!against) return <Loaded query={nearby}>{() => <p className="nothing">{words.alone}</p>}</Loaded>;
  return (
    <>
      <Field label={words.against}>
        <select value={against} onChange={(event) => choose(event.target.value)}>
          {turns.map(({ id, index, session: { number }, userMessage }) => (
            <option key={id} value={id} disabled={id === turnId}>
              {`${common.place(number, index)} · ${Array.from(userMessage?.text ?? "")
                .slice(0, SNIPPET)
                .join("")}`}
            </option>
          ))}
        </select>
      </Field>
      <Loaded query={query}>{({ turn }) => turn?.diff && <Changes diff={turn.diff} />}</Loaded>
    </>
  );
}
