import { type TurnPlaceFragment, UsesOfTurnDocument } from "#operations";
import { useRead } from "../api/reading";
import { ItemRow } from "../manifest/ItemRow";
import { TurnLink } from "../memory/Links";
import { Section } from "../ui/Page";
import { byInterest, RelationPill } from "./Causes";
import { useWords } from "./words";

/** Those of a prompt's items that its reply seems to have used. */
export function UsedFirst({ turn }: { turn: TurnPlaceFragment }) {
  const words = useWords();
  const uses = useRead(UsesOfTurnDocument, { id: turn.id }).data?.turn?.uses ?? [];
  if (!uses.length) return null;
  return (
    <Section title={words.usedInReply} count={uses.length} aside={<span className="meta">{words.estimate}</span>}>
      <ul className="card rows">
        {uses.toSorted(byInterest).map(({ item, sentText, revision, relation, start, quote }) => (
          <ItemRow
            key={item.id}
            item={item}
            text={sentText}
            revision={revision}
            labels={<RelationPill relation={relation} />}
          >
            <TurnLink className="link in-reply" turn={turn} use={start}>
              <q dir="auto">{quote}</q>
            </TurnLink>
          </ItemRow>
        ))}
      </ul>
    </Section>
  );
}
