import { Brain } from "lucide-react";
import { Link, useSearchParams } from "react-router";
import { useWords } from "./words";

/** A session with no user has nothing to count. */
type Props = { turnId: string; counts?: { factCount: number; commitmentCount: number } };

export function SentButton({ turnId, counts }: Props) {
  const words = useWords();
  const search = new URLSearchParams(useSearchParams()[0]);
  search.set("sent", turnId);
  return (
    <Link className="sent-button blue" to={`?${search}`} title={words.title} aria-haspopup="dialog">
      <Brain aria-hidden />
      {counts ? words.counts(counts.factCount, counts.commitmentCount) : words.sent}
    </Link>
  );
}
