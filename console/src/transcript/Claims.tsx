import { AcceptClaimDocument, DismissClaimDocument, type TranscriptTurnFragment } from "#operations";
import { change } from "../api/client";
import { ReasonText } from "../language/reasons";
import { ActionButton } from "../ui/Button";
import { Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

const TONES = { KEPT: "teal", HELD: "amber", REJECTED: "red" } as const;

/** All that was claimed from a turn's words, folded away, since most of it is what the turn taught. */
export function Claims({ turn }: { turn: TranscriptTurnFragment }) {
  const words = useWords();
  if (!turn.claims.length) return null;
  const held = turn.claims.filter(({ outcome }) => outcome === "HELD").length;
  return (
    <details className="claims">
      <summary className="meta">
        {words.claims(turn.claims.length)} {held > 0 && <Pill tone="amber">{words.held(held)}</Pill>}
      </summary>
      <ul>
        {turn.claims.map(({ id, text, outcome, reason, source }) => (
          <li key={id}>
            <Pill tone={TONES[outcome]}>{words.outcomes[outcome]}</Pill>
            <div>
              <Prose text={text} />
              <p className="meta">
                {source && <q dir="auto">{source.quote}</q>}
                <ReasonText reason={reason} />
              </p>
            </div>
            {outcome === "HELD" && !turn.replacedAt && (
              <div className="buttons">
                <ActionButton look="quiet" action={() => change(DismissClaimDocument, { id })}>
                  {words.dismiss}
                </ActionButton>
                <ActionButton action={() => change(AcceptClaimDocument, { id })}>{words.accept}</ActionButton>
              </div>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}
