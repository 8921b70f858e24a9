import type { CallFragment } from "#operations";
import { useFormat } from "../language/format";
import { useVocabulary, wordFor } from "../language/vocabulary";
import { useWords } from "./words";

/** How much of the token budget the prompt took, and under that, which of its parts took it. */
export function Budget({ call }: { call: CallFragment }) {
  const words = useWords();
  const format = useFormat();
  const { layer } = useVocabulary();
  return (
    <div className="budget">
      <div className="toolbar">
        <strong>{words.tokens(format.number(call.tokenCount), format.number(call.tokenBudget))}</strong>
        <span className="meta">{[words.calledBy[call.caller], call.model].filter(Boolean).join(" · ")}</span>
      </div>
      <div className="budget-bar used teal" aria-hidden>
        <span style={{ width: `${Math.min(100, (100 * call.tokenCount) / call.tokenBudget)}%` }} />
      </div>
      <div className="budget-bar" aria-hidden>
        {call.tokenShares.map(({ part, tokens }) => (
          <span key={part} data-part={part} style={{ flexGrow: tokens }} />
        ))}
      </div>
      <ul className="meta">
        {call.tokenShares.map(({ part, tokens }) => (
          <li key={part} className="dot" data-part={part}>
            {wordFor(layer, part)}: <strong>{format.number(tokens)}</strong>
          </li>
        ))}
      </ul>
      {call.omittedTurnCount > 0 && <p className="notice amber">{words.omittedTurns(call.omittedTurnCount)}</p>}
    </div>
  );
}
