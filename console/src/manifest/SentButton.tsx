import { Brain } from "lucide-react";
import { Link, useSearchParams } from "react-router";
import { useWords } from "./words";

type Props = { turnId: string; counts: { factCount: number; commitmentCount: number } };

export function SentButton({ turnId, counts }: Props) {
  const words = useWords();
  const search = new URLSearchParams(useSearchParams()[0]);
  search.set("sent", turnId);
  return (
    <Link className="sent-button blue" to={`?${search}`} title={words.title} aria-haspopup="dialog">
      <Brain aria-hidden />
      {words.counts(counts.factCount, counts.commitmentCount)}
    </Link>
  );
}
