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
import { useVocabulary } from "../language/vocabulary";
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

function Review({ review }: { review: NonNullable<ReviewsQuery["agent"]>["reviews"]["nodes"][number] }) {
  const words = useWords().reviews;
  const vocabulary = useVocabulary();
  const agentId = useId("agentId");
  const { id, kind, state, subject, user } = review;
  return (
    <li className="card padded review">
      <div className="meta">
        <Pill tone={kind === "CONFLICT" ? "violet" : "amber"}>{words.kinds[kind]}</Pill>
        {user ? (
          <Link className="link one-line" to={userPath(agentId, user.id)}>
            {nameOf(user)}
          </Link>
        ) : (
          vocabulary.layer.AGENT_KNOWLEDGE
        )}
        {subject.__typename === "Message" ? <TurnLink turn={subject.turn} /> : <TraceLink id={id} />}
        {review.reviewedAt && <Signed at={review.reviewedAt} by={review.reviewedBy} />}
      </div>
      <div className="review-texts">
        {review.conflictsWith && (
          <blockquote>
            <span className="meta">{words.builders}</span>
            <Prose text={review.conflictsWith.text} />
          </blockquote>
        )}
        <blockquote>
          {review.conflictsWith && <span className="meta">{words.users}</span>}
          <Prose text={review.text} />
        </blockquote>
      </div>
      <div className="toolbar">
        <p className="meta">{kind === "QUARANTINE" && review.reason}</p>
        {(state === "OPEN" || state === "KEPT") && (
          <div className="buttons">
            <ActionButton look="quiet" action={() => change(DismissReviewDocument, { id })}>
              {words.dismiss}
            </ActionButton>
            {state === "OPEN" && (
              <ActionButton action={() => change(KeepReviewDocument, { id })}>{words.keep[kind]}</ActionButton>
            )}
            <ActionButton action={() => change(ReleaseReviewDocument, { id })}>{words.release[kind]}</ActionButton>
          </div>
        )}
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
