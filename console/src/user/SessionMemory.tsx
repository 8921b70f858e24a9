import { SessionMemoryDocument, type SessionMemoryQuery, SessionsDocument, TurnAtDocument } from "#operations";
import { MessageSquareText } from "lucide-react";
import type { ReactNode } from "react";
import { useList, useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { TraceLink, TurnLink } from "../memory/Links";
import { useParameter } from "../ui/hooks";
import { Section } from "../ui/Page";
import { Empty, Listed, Loaded } from "../ui/States";
import { Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

type Summary = NonNullable<NonNullable<SessionMemoryQuery["session"]>["summary"]>;

const PRIORITY_TONES = { HIGH: "red", MEDIUM: "amber", LOW: "grey" } as const;
const TRAITS = ["domainLiteracy", "interactionStyle", "inferredProject", "statedGoals", "notableInsights"] as const;

function EventLink({ sessionId, index }: { sessionId: string; index: number }) {
  const turn = useRead(TurnAtDocument, { sessionId, index }).data?.session?.turn;
  if (!turn) return <Pill>T{index}</Pill>;
  return (
    <TurnLink turn={turn} className="pill violet">
      T{index}
    </TurnLink>
  );
}

function Points<Point>({
  title,
  points,
  children,
}: {
  title: string;
  points: Point[];
  children: (point: Point) => ReactNode;
}) {
  const common = useCommon();
  return (
    <Section title={title}>
      {points.length ? (
        <ul className="points">
          {[...points.entries()].map(([position, point]) => (
            <li key={position}>{children(point)}</li>
          ))}
        </ul>
      ) : (
        <p className="nothing">{common.none}</p>
      )}
    </Section>
  );
}

function Structure({ sessionId, summary }: { sessionId: string; summary: Summary }) {
  const words = useWords().session;
  const traits = TRAITS.map((name) => ({ name, text: [summary.userProfile[name] ?? []].flat().join("\n") }));
  return (
    <div className="summary-grid">
      <Section title={words.summary}>
        <Prose text={summary.prose} />
      </Section>
      <Points title={words.keyEvents} points={summary.keyEvents}>
        {(event) => (
          <>
            <EventLink sessionId={sessionId} index={event.turnIndex} />
            <div>
              <Prose text={event.summary} />
              {event.outcome && <Prose className="muted" text={event.outcome} />}
            </div>
          </>
        )}
      </Points>
      <Points title={words.openThreads} points={summary.openThreads}>
        {(thread) => (
          <>
            <Pill tone={PRIORITY_TONES[thread.priority]}>{words.priority[thread.priority]}</Pill>
            <div>
              <Prose text={thread.description} />
              {thread.nextAction && <Prose className="muted" text={`${words.nextAction}: ${thread.nextAction}`} />}
              {thread.blockedBy && <Prose className="muted" text={`${words.blockedBy}: ${thread.blockedBy}`} />}
            </div>
          </>
        )}
      </Points>
      <Points title={useCommon().facts} points={summary.facts}>
        {(fact) => <Prose text={fact} />}
      </Points>
      <Points title={words.profile} points={traits.filter(({ text }) => text)}>
        {({ name, text }) => (
          <div>
            <span className="meta">{words.traits[name]}</span>
            <Prose text={text} />
          </div>
        )}
      </Points>
    </div>
  );
}

function Compaction({ sessionId }: { sessionId: string }) {
  const words = useWords().session;
  const common = useCommon();
  const vocabulary = useVocabulary();
  const query = useRead(SessionMemoryDocument, { id: sessionId });
  return (
    <Loaded query={query}>
      {({ session }) =>
        session && (
          <>
            <div className="meta summary-head">
              <h2>{common.session(session.number)}</h2>
              <span>
                {session.summary ? words.covers(session.summary.lastTurnIndex) : common.turns(session.turnCount)}
              </span>
              {session.turn && <TurnLink turn={session.turn}>{words.read}</TurnLink>}
              {session.summary?.withheld && <Pill tone="amber">{vocabulary.withheld}</Pill>}
              {session.summary && <TraceLink id={session.summary.id} />}
            </div>
            {session.summary ? (
              <Structure sessionId={session.id} summary={session.summary} />
            ) : (
              <Empty icon={MessageSquareText} title={words.empty}>
                <p>{words.emptyHint}</p>
              </Empty>
            )}
          </>
        )
      }
    </Loaded>
  );
}

export function SessionMemory({ userId }: { userId: string }) {
  const { sessions: label, session: words } = useWords();
  const common = useCommon();
  const format = useFormat();
  const [chosen, choose] = useParameter("session", { replace: true });
  const sessions = useList(SessionsDocument, { id: userId }, (result) => result.user?.sessions, { fromEnd: true });
  const shownId = chosen ?? (sessions.items.find(({ summary }) => summary) ?? sessions.items[0])?.id;
  return (
    <div className="session-memory">
      <nav aria-label={label}>
        <Listed list={sessions} empty={<p className="nothing">{words.noSessions}</p>}>
          {(items) =>
            items.map(({ id, number, startedAt }) => (
              <button key={id} type="button" aria-current={id === shownId} onClick={() => choose(id)}>
                {common.session(number)}
                <span className="meta">{format.day(startedAt)}</span>
              </button>
            ))
          }
        </Listed>
      </nav>
      <div className="scroller padded">{shownId && <Compaction sessionId={shownId} />}</div>
    </div>
  );
}
