import type { TranscriptTurnFragment } from "#operations";
import { Wrench } from "lucide-react";
import { memo } from "react";
import { TurnCost } from "../cost/Amounts";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { SentButton } from "../manifest/SentButton";
import { Learnings } from "../memory/Links";
import type { Highlight } from "../paths";
import { Pill, Prose } from "../ui/Text";
import { Causes } from "../uses/Causes";
import { holds, type Passage, passagesOf } from "../uses/passages";
import { Underlined, useOpenPosition } from "../uses/Underlined";
import { Claims } from "./Claims";
import { Notes } from "./Notes";
import { Rated } from "./Rated";
import { Snapshot, type Speaker } from "./Snapshot";
import { Verify } from "./Verify";
import { useWords } from "./words";

type MessageProps = {
  turnId: string;
  message: TranscriptTurnFragment["messages"][number];
  passages: Passage[];
  highlight: Highlight | undefined;
};

function SessionStart({ session }: Pick<TranscriptTurnFragment, "session">) {
  const words = useWords();
  const vocabulary = useVocabulary();
  return (
    <div className="session-start">
      <h2>{useCommon().session(session.number)}</h2>
      <span className="meta">{useFormat().moment(session.startedAt)}</span>
      {session.mode !== "LIVE" && <Pill tone="violet">{vocabulary.mode[session.mode]}</Pill>}
      {session.imported && <Pill>{words.imported}</Pill>}
      {session.channel === "MCP" && <Pill tone="violet">MCP</Pill>}
      {session.channel === "ADD" && <Pill>memoryAdd</Pill>}
      {session.channel === "SEARCH" && <Pill tone="violet">memorySearch</Pill>}
      {session.channel === "OPENAI" && <Pill>OpenAI API</Pill>}
      {!session.endedAt && <Pill tone="green">{words.running}</Pill>}
      <hr />
      <Verify sessionId={session.id} />
    </div>
  );
}

function Words({ turnId, message, passages, highlight }: MessageProps) {
  const mark = highlight?.messageId === message.id ? highlight : undefined;
  const open = useOpenPosition(turnId) !== undefined;
  return (
    <Prose
      text={message.text}
      most={mark || open ? Infinity : 900}
      render={(shown) => <Underlined turnId={turnId} text={shown} passages={passages} highlight={mark} />}
    />
  );
}

function ToolStep({ title, text }: { title: string; text: string }) {
  return (
    <details className="tool-step">
      <summary>
        <Wrench aria-hidden />
        <span className="one-line">{title}</span>
      </summary>
      <pre>{text}</pre>
    </details>
  );
}

function Message(props: MessageProps) {
  const { message } = props;
  const words = useWords();
  const vocabulary = useVocabulary();
  if (message.role === "TOOL") {
    return <ToolStep title={message.name ? words.resultOf(message.name) : vocabulary.role.TOOL} text={message.text} />;
  }
  return (
    <>
      {message.text && (
        <div className={message.role === "USER" ? "bubble from-user" : "bubble from-agent"}>
          <span className="unseen">{vocabulary.role[message.role]}: </span>
          <Words {...props} />
          {message.quarantined && <Pill tone="amber">{vocabulary.quarantined}</Pill>}
        </div>
      )}
      {message.toolCalls.map((call) => (
        <ToolStep key={call.id} title={words.calls(call.name)} text={call.arguments} />
      ))}
    </>
  );
}

type Props = {
  turn: TranscriptTurnFragment;
  user: Speaker | undefined;
  targeted: boolean;
  highlight: Highlight | undefined;
};

/** A turn, with the start or the end of its session if it is the first or the last. */
export const Turn = memo(function Turn({ turn, user, targeted, highlight }: Props) {
  const words = useWords();
  const format = useFormat();
  const vocabulary = useVocabulary();
  const { session } = turn;
  const passages = passagesOf(turn.uses);
  const position = useOpenPosition(turn.id);
  const open = passages.find((passage) => holds(passage, position));
  const closesSession = turn.index === session.turnCount && session.endedAt && session.mode === "LIVE";
  return (
    <>
      {turn.index === 1 && <SessionStart session={session} />}
      <article
        id={turn.id}
        data-turn
        className={["turn", targeted && "targeted", turn.replacedAt && "replaced"].filter(Boolean).join(" ")}
        aria-label={useCommon().place(session.number, turn.index)}
        tabIndex={-1}
      >
        <div className="turn-head meta">
          {turn.manifest && <SentButton turnId={turn.id} counts={user && turn.manifest} />}
          {turn.replacedAt && <Pill>{vocabulary.replaced}</Pill>}
          <time dateTime={turn.at} title={format.moment(turn.at)}>
            T{turn.index} · {format.time(turn.at)}
          </time>
        </div>
        {turn.messages.map((message) => (
          <Message
            key={message.id}
            turnId={turn.id}
            message={message}
            passages={message === turn.messages.at(-1) ? passages : []}
            highlight={highlight}
          />
        ))}
        {turn.rating && <Rated rating={turn.rating} comment={turn.ratingComment} />}
        {open && <Causes turnId={turn.id} position={open.start} />}
        <TurnCost turn={turn} />
        {session.transcriptExpiredAt ? (
          <p className="meta">{words.transcriptExpired(format.moment(session.transcriptExpiredAt))}</p>
        ) : (
          turn.promptExpiredAt && <p className="meta">{words.promptExpired(format.moment(turn.promptExpiredAt))}</p>
        )}
        {turn.state === "FAILED" && <Prose className="notice red" text={`${words.failed}: ${turn.error}`} most={300} />}
        {turn.state !== "FAILED" && turn.state !== "COMPLETED" && <p className="meta">{words.unanswered}</p>}
        {turn.replacedAt ? (
          <p className="meta">{words.replaced(format.moment(turn.replacedAt))}</p>
        ) : (
          <Learnings saved={words.learned} learnings={turn.learnings} />
        )}
        {!session.erasure && <Claims turn={turn} />}
        {turn.state === "COMPLETED" && turn.messages.at(-1)?.role === "ASSISTANT" && !session.erasure && (
          <Notes turn={turn} />
        )}
      </article>
      {closesSession && user && !session.erasure && <Snapshot session={session} user={user} />}
    </>
  );
});
