import type { TranscriptTurnFragment } from "#operations";
import { Pill, Prose } from "../ui/Text";
import { useWords } from "./words";
import "./doubts.css";

export function Rating({ turn: { rating, ratingComment } }: { turn: TranscriptTurnFragment }) {
  const words = useWords();
  if (!rating) return null;
  return (
    <div className="rating meta">
      <Pill tone={rating === "UP" ? "green" : "red"}>{words.ratings[rating]}</Pill>
      {ratingComment && <Prose text={ratingComment} most={240} />}
    </div>
  );
}
