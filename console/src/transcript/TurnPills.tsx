import type { TurnPlaceFragment } from "#operations";
import { useVocabulary } from "../language/vocabulary";
import { Pill } from "../ui/Text";

/** Away from its transcript, tells a turn from one that stands in its user's own conversation. */
export function TurnPills({ turn: { session, replacedAt } }: { turn: TurnPlaceFragment }) {
  const vocabulary = useVocabulary();
  return (
    <>
      {session.mode !== "LIVE" && <Pill>{vocabulary.mode[session.mode]}</Pill>}
      {replacedAt && <Pill>{vocabulary.replaced}</Pill>}
      {session.deletedAt && <Pill>{vocabulary.deleted}</Pill>}
    </>
  );
}
