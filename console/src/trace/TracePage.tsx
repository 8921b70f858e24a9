import { TraceDocument, type TracedMemoryFragment, type TracedTextFragment } from "#operations";
import { Braces, Pencil } from "lucide-react";
import { Link } from "react-router";
import { useAgent } from "../agent/useAgent";
import { useLiveMemory } from "../api/live";
import { useRead } from "../api/reading";
import { Erased } from "../erasure/Marks";
import { Signed } from "../keys/Signed";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { reviseFact, reviseTrajectory } from "../memory/changes";
import { Due, editOf, Expiry, Learned, TurnLink } from "../memory/Links";
import { EraseMemory, Revising, StandingButtons } from "../memory/MemoryRow";
import { statusNow } from "../memory/expiry";
import { EssentialPill, ForgottenPill, StatePill, StatusPill } from "../memory/Pills";
import { agentPath, tracePath, useId, userPath } from "../paths";
import { NotFound } from "../shell/DeadEnds";
import { Button, CopyButton } from "../ui/Button";
import { useEditing } from "../ui/Editor";
import { useParameter } from "../ui/hooks";
import { Crumbs, Page, Section } from "../ui/Page";
import { Loaded } from "../ui/States";
import { nameOf, Pill, Prose } from "../ui/Text";
import { isMemory, type Traced } from "./graph";
import { Impact } from "./Impact";
import { Picture } from "./Picture";
import { cypherFor, graphiqlLink } from "./questions";
import { Received } from "./Received";
import { useWords } from "./words";
import "./trace.css";

const SIZES = { atFirst: { stops: 4, texts: 1 }, expanded: { stops: 20, texts: 4 } };

function MemorySubject({ memory }: { memory: TracedMemoryFragment }) {
  const words = useWords();
  const common = useCommon();
  const vocabulary = useVocabulary();
  const agentId = useId("agentId");
  const { draft, editing, open, close, opener } = useEditing(`${memory.id} now`);
  const revise = {
    Fact: reviseFact(memory.id),
    Trajectory: memory.user && reviseTrajectory(memory.user.id),
    Commitment: undefined,
  }[memory.__typename];
  if (editing && revise) return <Revising draft={draft} memory={memory} revise={revise} onClose={close} />;
  return (
    <>
      <div>
        <Prose text={memory.text} />
        <div className="meta">
          <strong>{vocabulary.kind[memory.__typename]}</strong>
          {memory.erasure && <Erased erasure={memory.erasure} />}
          {memory.deletedAt && !memory.erasure && (
            <Pill tone="red">{memory.replacedAt ? vocabulary.replaced : vocabulary.deleted}</Pill>
          )}
          <ForgottenPill memory={memory} />
          {!memory.deletedAt && <StatusPill status={statusNow(memory)} />}
          {memory.__typename === "Commitment" && <StatePill state={memory.state} />}
          <EssentialPill memory={memory} />
          {memory.quarantined && <Pill tone="amber">{vocabulary.quarantined}</Pill>}
          <Learned memory={memory} />
          <Due memory={memory} />
          <Expiry memory={memory} />
          {!editOf(memory) && (
            <span title={memory.extractor ?? undefined}>{vocabulary.provenance[memory.provenance]}</span>
          )}
          {memory.__typename === "Fact" && memory.supersededBy && (
            <Link className="link one-line" to={tracePath(agentId, memory.supersededBy.id)}>
              {words.supersededBy} “{memory.supersededBy.text}”
            </Link>
          )}
        </div>
      </div>
      <div className="row-actions">
        {revise && !memory.deletedAt && <Button ref={opener} icon={Pencil} label={common.edit} onClick={open} />}
        <StandingButtons memory={memory} />
        <EraseMemory memory={memory} />
      </div>
    </>
  );
}

function TextSubject({ text }: { text: TracedTextFragment }) {
  const vocabulary = useVocabulary();
  return (
    <div>
      <Prose text={text.text} most={400} />
      <div className="meta">
        <strong>{vocabulary.kind[text.__typename]}</strong>
        {text.erasure ? (
          <Erased erasure={text.erasure} />
        ) : (
          <StatusPill status={text.current ? "ACTIVE" : "SUPERSEDED"} />
        )}
        {text.withheld && <Pill tone="amber">{vocabulary.withheld}</Pill>}
        <span>{useFormat().moment(text.createdAt)}</span>
        <code>{text.writer}</code>
      </div>
    </div>
  );
}

function History({ history }: Pick<TracedMemoryFragment, "history">) {
  const words = useWords();
  return (
    <div className="card padded">
      <Section level="h2" title={words.history}>
        <ol className="history">
          {[...history.entries()].toReversed().map(([position, { kind, recordedAt, author, reason }]) => (
            <li key={position}>
              <span>
                {reason ? words.forgotten : words.changes[kind]}{" "}
                {reason && (
                  <TurnLink turn={reason.turn} quote={reason}>
                    “{reason.quote}”
                  </TurnLink>
                )}
              </span>
              <span className="meta">
                <Signed at={recordedAt} by={author} />
              </span>
            </li>
          ))}
        </ol>
      </Section>
    </div>
  );
}

function userOf(traced: Traced) {
  return isMemory(traced) ? traced.user : traced.rows.nodes[0]?.user;
}

function Trace({ id }: { id: string }) {
  const words = useWords();
  const agentId = useId("agentId");
  const agent = useAgent();
  const [expanded] = useParameter("expanded");
  const query = useRead(TraceDocument, { id, ...(expanded ? SIZES.expanded : SIZES.atFirst) }, { filtered: true });
  const node = query.data?.node;
  const traced = node && "receivingSessions" in node ? node : undefined;
  const user = traced && userOf(traced);
  useLiveMemory(user?.id);
  if (query.data && !traced) return <NotFound />;

  const crumbs = [
    { to: agentPath(agentId, user ? "conversations" : "memory"), label: agent?.name },
    ...(user ? [{ to: userPath(agentId, user.id), label: nameOf(user) }] : []),
  ];
  const questions = traced && (
    <>
      <a className="button plain" href={graphiqlLink(traced)} target="_blank" rel="noreferrer">
        <Braces aria-hidden />
        {words.openInGraphiql}
      </a>
      <CopyButton text={cypherFor(traced)}>{words.copyCypher}</CopyButton>
    </>
  );
  return (
    <Page title={words.title} above={<Crumbs links={crumbs} />} actions={questions}>
      <Loaded query={query}>
        {() =>
          traced && (
            <>
              <div className="card padded subject">
                {isMemory(traced) ? <MemorySubject memory={traced} /> : <TextSubject text={traced} />}
              </div>
              <Picture traced={traced} />
              {isMemory(traced) && <Impact memory={traced} />}
              <div className="trace-details">
                <Received id={id} ofManyUsers={!user} />
                {isMemory(traced) && <History history={traced.history} />}
              </div>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

export function TracePage() {
  const id = useId("memoryId");
  return <Trace key={id} id={id} />;
}
