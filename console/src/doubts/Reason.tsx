import type { EvidenceFragment, ReasonFragment } from "#operations";
import { CircleSlash, type LucideIcon, MessageSquareX, NotebookPen, Quote, Split, ThumbsDown } from "lucide-react";
import { Link } from "react-router";
import { useFormat } from "../language/format";
import { TurnLink } from "../memory/Links";
import { tracePath, useId } from "../paths";
import { TurnPills } from "../transcript/TurnPills";
import { nameOf, Prose } from "../ui/Text";
import { useWords } from "./words";

type Kind = ReasonFragment["kind"];

const ICONS: Record<Kind, LucideIcon> = {
  RATED_DOWN: ThumbsDown,
  NOTED: NotebookPen,
  CORRECTED: MessageSquareX,
  GONE_AGAINST: CircleSlash,
  CONFLICT: Split,
  WEAK_CLAIM: Quote,
};

/** The words that make this evidence of its kind. */
function remarkOf(kind: Kind, { turn, correctedIn, conflictsWith, claim }: EvidenceFragment) {
  return {
    RATED_DOWN: turn?.ratingComment,
    NOTED: turn?.notes.at(-1)?.text,
    CORRECTED: correctedIn?.userMessage?.text,
    GONE_AGAINST: null,
    CONFLICT: conflictsWith?.text,
    WEAK_CLAIM: claim?.source?.quote,
  }[kind];
}

function Line({ label, text }: { label: string; text: string }) {
  return (
    <div className="evidence-line">
      <span className="meta">{label}</span>
      <Prose text={text} most={240} />
    </div>
  );
}

function Evidence({ kind, evidence }: { kind: Kind; evidence: EvidenceFragment }) {
  const words = useWords();
  const format = useFormat();
  const agentId = useId("agentId");
  const { turn, use, claim, conflictsWith } = evidence;
  const remark = remarkOf(kind, evidence);
  const quote = use && turn?.reply ? { ...use, message: turn.reply } : claim?.source;
  return (
    <li className="evidence">
      {use && <Line label={words.reply} text={use.quote} />}
      {remark && <Line label={words.remarks[kind]} text={remark} />}
      <div className="meta">
        {turn?.session.user && <span className="one-line">{nameOf(turn.session.user)}</span>}
        {turn && <TurnLink turn={turn} quote={quote ?? undefined} />}
        {turn && <time dateTime={turn.at}>{format.moment(turn.at)}</time>}
        {turn && <TurnPills turn={turn} />}
        {conflictsWith && (
          <Link className="link" to={tracePath(agentId, conflictsWith.id)}>
            {words.openTrace}
          </Link>
        )}
      </div>
    </li>
  );
}

export function Reason({ reason: { kind, evidence }, open }: { reason: ReasonFragment; open: boolean }) {
  const words = useWords();
  const Icon = ICONS[kind];
  return (
    <details className="reason" open={open}>
      <summary>
        <Icon aria-hidden />
        {words.reasons[kind](evidence.totalCount)}
      </summary>
      <ol>
        {evidence.nodes.toReversed().map((each) => (
          <Evidence key={each.conflictsWith?.id ?? each.turn?.id} kind={kind} evidence={each} />
        ))}
      </ol>
      {evidence.totalCount > evidence.nodes.length && <p className="meta">{words.latest(evidence.nodes.length)}</p>}
    </details>
  );
}
