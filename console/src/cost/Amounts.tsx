/** Tokens and cost in words. An unknown price never reads as zero. */
import type { TotalsFragment, TurnUsageFragment } from "#operations";
import { useFormat } from "../language/format";
import { useWords } from "./words";

export const PURPOSES = ["chat", "background"] as const;

export type Split = Record<(typeof PURPOSES)[number], TotalsFragment>;

export function useAmounts() {
  const words = useWords();
  const format = useFormat();
  const count = (tokens: number, { estimatedCallCount }: TotalsFragment) =>
    (estimatedCallCount ? "≈" : "") + format.number(tokens);
  return {
    count,
    cost(totals: TotalsFragment, unknown = words.unknown): string {
      if (!totals.unpricedCallCount) return format.dollars(totals.pricedCostUsd);
      const somePriced = totals.unpricedCallCount < totals.callCount;
      return somePriced ? words.plusUnknown(format.dollars(totals.pricedCostUsd)) : unknown;
    },
    tokens: (totals: TotalsFragment) => words.tokens(count(totals.promptTokens + totals.replyTokens, totals)),
  };
}

export function TurnCost({ turn }: { turn: TurnUsageFragment }) {
  const words = useWords();
  const amounts = useAmounts();
  const used = PURPOSES.filter((purpose) => turn.usage[purpose].callCount);
  if (!used.length) return null;
  return (
    <p className="meta turn-cost">
      {used.map((purpose) => (
        <span key={purpose}>
          {words[purpose]}: {amounts.tokens(turn.usage[purpose])} ·{" "}
          {amounts.cost(turn.usage[purpose], words.priceUnknown)}
        </span>
      ))}
    </p>
  );
}
