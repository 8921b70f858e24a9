import type { ExchangeFragment } from "#operations";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { TurnLink } from "../memory/Links";
import { nameOf, Pill, Prose } from "../ui/Text";
import "./transcript.css";

/** A turn in brief, away from its transcript. */
export function Exchange({ turn }: { turn: ExchangeFragment }) {
  const { mode, deleted, replaced } = useVocabulary();
  const { session } = turn;
  return (
    <div className="exchange">
      <div className="meta">
        {session.user && <strong className="one-line">{nameOf(session.user)}</strong>}
        <TurnLink turn={turn} />
        <span>{useFormat().moment(turn.at)}</span>
        {session.mode !== "LIVE" && <Pill>{mode[session.mode]}</Pill>}
        {session.deletedAt && <Pill>{deleted}</Pill>}
        {turn.replacedAt && <Pill>{replaced}</Pill>}
      </div>
      {turn.userMessage && <Prose text={turn.userMessage.text} most={200} />}
      {turn.reply && <Prose className="muted" text={turn.reply.text} most={200} />}
    </div>
  );
}
