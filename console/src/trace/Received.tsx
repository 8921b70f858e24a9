import { ReceivedByDocument } from "#operations";
import { useEffect, useRef } from "react";
import { useList } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { SentButton } from "../manifest/SentButton";
import { TurnLink } from "../memory/Links";
import { Button } from "../ui/Button";
import { useParameter } from "../ui/hooks";
import { Section } from "../ui/Page";
import { Listed } from "../ui/States";
import { nameOf, Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

/** Every turn that received an item, the latest first, or only those of the session in the address. */
export function Received({ id, ofManyUsers }: { id: string; ofManyUsers: boolean }) {
  const words = useWords();
  const common = useCommon();
  const format = useFormat();
  const vocabulary = useVocabulary();
  const card = useRef<HTMLDivElement>(null);
  const [sessionId, setSessionId] = useParameter("session");
  const list = useList(
    ReceivedByDocument,
    { id, sessionId },
    ({ node }) => (node && "injections" in node ? { ...node.injections, expired: node.expiredInjectionCount } : null),
    {
      fromEnd: true,
      filtered: true,
    },
  );
  const expired = list.firstPage?.expired ?? 0;
  useEffect(() => {
    if (sessionId) card.current?.scrollIntoView({ block: "start" });
  }, [sessionId]);
  const everySession = sessionId && (
    <Button look="quiet" onClick={() => setSessionId(null)}>
      {words.allSessions}
    </Button>
  );
  return (
    <div ref={card} className="card padded">
      <Section level="h2" title={words.received} count={list.query.data && list.total} aside={everySession}>
        <Listed list={list} empty={<p className="nothing">{words.notSent}</p>}>
          {(items) => (
            <ul>
              {items.map(({ turn, layer, rank, revision }) => (
                <li key={`${turn.id} ${revision}`} className="memory-row receipt">
                  <div>
                    <div className="meta">
                      <TurnLink turn={turn} />
                      {ofManyUsers && turn.session.user && <span>{nameOf(turn.session.user)}</span>}
                      <span>{format.moment(turn.at)}</span>
                      <span>{`${vocabulary.layer[layer]}, ${words.rank(rank)}`}</span>
                      {revision && <span>{common.revision(revision)}</span>}
                      {turn.replacedAt && <Pill>{vocabulary.replaced}</Pill>}
                    </div>
                    {turn.userMessage && <Prose text={turn.userMessage.text} most={200} />}
                    {turn.reply && <Prose className="muted" text={turn.reply.text} most={200} />}
                  </div>
                  {turn.manifest && (
                    <SentButton turnId={turn.id} counts={turn.session.user ? turn.manifest : undefined} />
                  )}
                </li>
              ))}
            </ul>
          )}
        </Listed>
        {expired > 0 && <p className="meta">{words.expired(expired)}</p>}
      </Section>
    </div>
  );
}
