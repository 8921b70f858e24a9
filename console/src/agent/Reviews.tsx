import {
  DismissReviewDocument,
  KeepReviewDocument,
  ReleaseReviewDocument,
  ReviewsDocument,
  type ReviewsQuery,
} from "#operations";
import { ShieldCheck } from "lucide-react";
import { Link } from "react-router";
import { change } from "../api/client";
import { useList } from "../api/reading";
import { Signed } from "../keys/Signed";
import { ReasonText } from "../language/reasons";
import { useVocabulary } from "../language/vocabulary";
import { offerToRestore } from "../memory/changes";
import { hasExpired } from "../memory/expiry";
import { TraceLink, TurnLink } from "../memory/Links";
import { useId, userPath } from "../paths";
import { ActionButton } from "../ui/Button";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Empty, Listed } from "../ui/States";
import { nameOf, Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

const STATES = ["OPEN", "RELEASED", "KEPT", "DISMISSED"] as const;

type Item = NonNullable<ReviewsQuery["agent"]>["reviews"]["nodes"][number];

/** A kind of review has a button for each decision that it has words for. */
type KindWords = { name: string; beside?: string; text?: string; dismiss: string; keep?: string; release?: string };

async function dismiss({ id, text, subject: { __typename } }: Item): Promise<void> {
  await change(DismissReviewDocument, { id });
  if (__typename === "Fact" || __typename === "Commitment") offerToRestore({ __typename, id, text });
}

function Decisions({ review, words }: { review: Item; words: KindWords }) {
  const { id, state } = review;
  if (state !== "OPEN" && state !== "KEPT") return null;
  return (
    <div className="buttons">
      <ActionButton look="quiet" action={() => dismiss(review)}>
        {words.dismiss}
      </ActionButton>
      {words.keep && state === "OPEN" && (
        <ActionButton action={() => change(KeepReviewDocument, { id })}>{words.keep}</ActionButton>
      )}
      {words.release && (
        <ActionButton action={() => change(ReleaseReviewDocument, { id })}>{words.release}</ActionButton>
      )}
    </div>
  );
}

function Review({ review }: { review: Item }) {
  const { kinds, inForce } = useWords().reviews;
  const vocabulary = useVocabulary();
  const agentId = useId("agentId");
  const { id, kind, state, subject, source, conflictsWith, user } = review;
  const words: KindWords = kinds[kind];
  const beside = words.beside && (conflictsWith?.text ?? source?.quote);
  const flagged = kind === "DOUBT" || kind === "POSSIBLE_CONFLICT";
  const expired = subject.__typename === "Fact" && hasExpired(subject);
  return (
    <li className="card padded review">
      <div className="meta">
        <Pill tone={conflictsWith ? "violet" : "amber"}>{words.name}</Pill>
        {flagged && !expired && state === "OPEN" && <Pill tone="green">{inForce}</Pill>}
        {user ? (
          <Link className="link one-line" to={userPath(agentId, user.id)}>
            {nameOf(user)}
          </Link>
        ) : (
          vocabulary.layer.AGENT_KNOWLEDGE
        )}
        {subject.__typename === "Message" && <TurnLink turn={subject.turn} />}
        {source && <TurnLink turn={source.turn} quote={source} />}
        {subject.__typename !== "Message" && kind !== "CLAIM" && <TraceLink id={id} />}
        {review.reviewedAt && <Signed at={review.reviewedAt} by={review.reviewedBy} />}
      </div>
      <div className="review-texts">
        {beside && (
          <blockquote>
            <span className="meta">{words.beside}</span>
            <Prose text={beside} />
          </blockquote>
        )}
        <blockquote>
          {beside && <span className="meta">{words.text}</span>}
          <Prose text={review.text} />
        </blockquote>
      </div>
      <div className="toolbar">
        <p className="meta">{kind !== "CONFLICT" && <ReasonText reason={review.reason} />}</p>
        <Decisions review={review} words={words} />
      </div>
    </li>
  );
}

export function Reviews() {
  const { pages, show, reviews: words } = useWords();
  const [shown, setShown] = useParameter("show", { replace: true });
  const state = STATES.find((each) => each === shown) ?? "OPEN";
  const reviews = useList(ReviewsDocument, { id: useId("agentId"), state }, (result) => result.agent?.reviews);
  const nothing = (
    <div className="card">
      <Empty icon={ShieldCheck} title={words.empty}>
        <p>{words.emptyHint}</p>
      </Empty>
    </div>
  );
  return (
    <Page title={pages.review} lead={words.lead}>
      <div className="toolbar">
        <Segmented
          label={show}
          value={state}
          onChange={setShown}
          options={STATES.map((value) => ({ value, label: words.states[value] }))}
        />
      </div>
      <Listed list={reviews} empty={nothing}>
        {(items) => (
          <ul className="stack">
            {items.map((review) => (
              <Review key={review.id} review={review} />
            ))}
          </ul>
        )}
      </Listed>
    </Page>
  );
}
