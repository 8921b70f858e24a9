/** What each kind of stop in the picture shows, and where it leads. */
import { TurnsInSessionDocument } from "#operations";
import {
  BookOpen,
  Diamond,
  Landmark,
  type LucideIcon,
  MessageSquareQuote,
  MessageSquareText,
  Quote,
  Send,
} from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary, wordFor } from "../language/vocabulary";
import { FromTool, TurnLink } from "../memory/Links";
import { agentPath, tracePath, useId, userPath, usingRepliesPath } from "../paths";
import { useParameter } from "../ui/hooks";
import { nameOf, type Tone } from "../ui/Text";
import { TONES } from "../uses/passages";
import { useWords as useWordsOfUses } from "../uses/words";
import type { Stop } from "./graph";
import { useWords } from "./words";

type Of<Kind extends Stop["kind"]> = Extract<Stop, { kind: Kind }>;
type CardProps = { tone: Tone; icon: LucideIcon; title: ReactNode; foot?: string; main?: boolean; children: ReactNode };

const TEXT_ICONS = { Portrait: Landmark, Digest: BookOpen, SessionSummary: MessageSquareText };

function Card({ tone, icon: Icon, title, foot, main, children }: CardProps) {
  return (
    <div className={`stop nopan ${tone} ${main ? "main" : ""}`}>
      <div className="stop-title">
        <Icon aria-hidden />
        <span className="one-line">{title}</span>
      </div>
      {children}
      {foot && <span className="stop-foot one-line">{foot}</span>}
    </div>
  );
}

function Source({ source }: Of<"source">) {
  const title = <TurnLink turn={source.turn} quote={source} className="covering" />;
  const { deleted, replaced } = useVocabulary();
  const { at, replacedAt, session } = source.turn;
  const foot = [useFormat().day(at), replacedAt && replaced, session.deletedAt && deleted].filter(Boolean).join(" · ");
  return (
    <Card tone="amber" icon={Quote} title={title} foot={foot}>
      <p>
        <FromTool source={source} /> <i>“{source.quote}”</i>
      </p>
    </Card>
  );
}

function Row({ row }: Of<"row">) {
  const title = (
    <Link className="covering" to={tracePath(useId("agentId"), row.id)}>
      {wordFor(useVocabulary().kind, row.__typename)}
    </Link>
  );
  return (
    <Card tone="amber" icon={Diamond} title={title}>
      <p>{row.text}</p>
    </Card>
  );
}

function Revision({ memory, revision }: Of<"revision">) {
  const words = useWords();
  const agentId = useId("agentId");
  const current = revision.number === memory.revision;
  const label = [useCommon().revision(revision.number), current && words.current].filter(Boolean).join(" · ");
  const title = (
    <Link
      className="covering"
      to={memory.user ? userPath(agentId, memory.user.id, { tab: "latest" }) : agentPath(agentId, "memory")}
    >
      {label}
    </Link>
  );
  const foot = useVocabulary().provenance[revision.provenance];
  return (
    <Card tone={current ? "teal" : "grey"} icon={Diamond} title={title} foot={foot} main={current}>
      <p title={revision.text}>{revision.text}</p>
    </Card>
  );
}

function Text({ text, isSubject }: Of<"text">) {
  const words = useWords();
  const agentId = useId("agentId");
  const kind = useVocabulary().kind[text.__typename];
  const title = isSubject ? (
    kind
  ) : (
    <Link className="covering" to={tracePath(agentId, text.id)}>
      {kind}
    </Link>
  );
  const foot = `${useFormat().day(text.createdAt)} · ${text.current ? words.current : words.replaced}`;
  const tone = text.__typename === "SessionSummary" ? "violet" : "cyan";
  return (
    <Card tone={tone} icon={TEXT_ICONS[text.__typename]} title={title} foot={foot} main={isSubject}>
      <p>{text.text}</p>
    </Card>
  );
}

function Session({ receiving: { session, turnCount }, itemId, indirect }: Of<"session">) {
  const words = useWords();
  const common = useCommon();
  const vocabulary = useVocabulary();
  const [, listSession] = useParameter("session");
  const node = useRead(TurnsInSessionDocument, { id: itemId, sessionId: session.id }).data?.node;
  const injections = node && "injections" in node ? node.injections.nodes : [];
  const turns = [...new Map(injections.map(({ turn }) => [turn.id, turn])).values()];
  const rest = turnCount - turns.length;
  const label = `${common.session(session.number)} · ${common.turns(turnCount)}`;
  const foot = [
    indirect && words.indirectly,
    session.deletedAt && vocabulary.deleted,
    session.mode !== "LIVE" && vocabulary.mode[session.mode],
    useFormat().day(session.startedAt),
    session.user && nameOf(session.user),
  ];
  const title = turns[0] ? (
    <TurnLink turn={turns[0]} className="covering">
      {label}
    </TurnLink>
  ) : (
    label
  );
  return (
    <Card tone="blue" icon={Send} title={title} foot={foot.filter(Boolean).join(" · ")}>
      <div className="stop-turns">
        {turns.map((turn) => (
          <TurnLink key={turn.id} turn={turn} className="pill blue">
            T{turn.index}
          </TurnLink>
        ))}
        {turns.length > 0 && rest > 0 && !indirect && (
          <button type="button" className="pill grey" title={words.received} onClick={() => listSession(session.id)}>
            +{rest}
          </button>
        )}
      </div>
    </Card>
  );
}

function Reply({ use: { turn, relation, start, quote } }: Of<"reply">) {
  const { relations } = useWordsOfUses();
  const { rating, replaced } = useVocabulary();
  const title = <TurnLink turn={turn} use={start} className="covering" />;
  const foot = [relations[relation], turn.rating && rating[turn.rating], turn.replacedAt && replaced]
    .filter(Boolean)
    .join(" · ");
  return (
    <Card tone={TONES[relation]} icon={MessageSquareQuote} title={title} foot={foot}>
      <p title={quote}>
        <i>“{quote}”</i>
      </p>
    </Card>
  );
}

function EveryReply({ count, itemId }: Of<"everyReply">) {
  return (
    <Link className="stop-note link nopan" to={usingRepliesPath(useId("agentId"), itemId)}>
      {useWords().everyReply(count)}
    </Link>
  );
}

/** Stands for stops that are not drawn, and offers once to draw more of them. */
function Unlisted({ label }: { label: string }) {
  const [expanded, setExpanded] = useParameter("expanded", { replace: true });
  if (expanded) return <div className="stop-note">{label}</div>;
  return (
    <button type="button" className="stop-note link nopan" onClick={() => setExpanded("yes")}>
      {label}
    </button>
  );
}

export function StopCard({ stop }: { stop: Stop }) {
  const words = useWords();
  switch (stop.kind) {
    case "source":
      return <Source {...stop} />;
    case "row":
      return <Row {...stop} />;
    case "revision":
      return <Revision {...stop} />;
    case "text":
      return <Text {...stop} />;
    case "session":
      return <Session {...stop} />;
    case "reply":
      return <Reply {...stop} />;
    case "everyReply":
      return <EveryReply {...stop} />;
    case "earlierSessions":
      return <Unlisted label={words.earlierSessions(stop.count)} />;
    case "more":
      return <Unlisted label={words.more(stop.count)} />;
    default:
      return <div className="stop-note">{words[stop.kind]}</div>;
  }
}
