import { SessionDocument } from "#operations";
import { useAgent } from "../agent/useAgent";
import { useLiveMemory, useLiveTurns } from "../api/live";
import { useRead } from "../api/reading";
import { Erased } from "../erasure/Marks";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { agentPath, useId, userPath } from "../paths";
import { NotFound } from "../shell/DeadEnds";
import { Crumbs, useTitle } from "../ui/Page";
import { nameOf, Pill } from "../ui/Text";
import { Transcript } from "./Transcript";
import { useWords } from "./words";

/** One session alone. Tests, trainings, deleted ones and those with no user can be read nowhere else. */
export function SessionPage() {
  const words = useWords();
  const common = useCommon();
  const format = useFormat();
  const vocabulary = useVocabulary();
  const agentId = useId("agentId");
  const id = useId("sessionId");
  const agent = useAgent();
  const session = useRead(SessionDocument, { id }).data?.session;
  const user = session?.user ?? undefined;
  const title = session ? common.session(session.number) : common.loading;
  useTitle(title);
  useLiveMemory(user?.id);
  useLiveTurns(session ? (user?.id ?? agentId) : undefined);
  if (session === null || (session && session.agent.id !== agentId)) return <NotFound />;
  return (
    <div className="reading">
      <div className="reading-head">
        <div>
          <Crumbs
            links={[
              { to: agentPath(agentId), label: agent?.name },
              ...(user ? [{ to: userPath(agentId, user.id), label: nameOf(user) }] : []),
            ]}
          />
          <div className="identity">
            <h1>{title}</h1>
            {session?.deletedAt && !session.erasure && <Pill tone="red">{vocabulary.deleted}</Pill>}
          </div>
          {session?.erasure ? (
            <p className="meta">
              <Erased erasure={session.erasure} />
            </p>
          ) : (
            session?.deletedAt && <p className="muted">{words.deletedSession}</p>
          )}
          {session?.transcriptExpiredAt && (
            <p className="muted">{words.transcriptExpired(format.moment(session.transcriptExpiredAt))}</p>
          )}
        </div>
      </div>
      <Transcript key={id} ownerId={id} user={user} usually="first" />
    </div>
  );
}
