import type { Rating } from "#operations";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useVocabulary } from "../language/vocabulary";
import { Pill, Prose } from "../ui/Text";

export function RatingPill({ rating }: { rating: Rating }) {
  const Icon = rating === "UP" ? ThumbsUp : ThumbsDown;
  return (
    <Pill tone={rating === "UP" ? "green" : "red"}>
      <Icon aria-hidden /> {useVocabulary().rating[rating]}
    </Pill>
  );
}

export function Rated({ rating, comment }: { rating: Rating; comment: string | null | undefined }) {
  return (
    <div className="meta rated">
      <RatingPill rating={rating} />
      {comment && <Prose text={`“${comment}”`} most={240} />}
    </div>
  );
}
