/** A trace as stops in columns, and the paths between them. */
import type {
  BuiltOnFragment,
  QuoteFragment,
  ReceivingFragment,
  RepliedFragment,
  TracedMemoryFragment,
  TracedTextFragment,
} from "#operations";

export type Traced = TracedMemoryFragment | TracedTextFragment;
export type Column = "sources" | "subject" | "built" | "sessions" | "replies";

export type Stop =
  | { kind: "source"; source: QuoteFragment }
  | { kind: "row"; row: { __typename: string; id: string; text: string } }
  | { kind: "revision"; memory: TracedMemoryFragment; revision: TracedMemoryFragment["revisions"][number] }
  | { kind: "text"; text: BuiltOnFragment | TracedTextFragment; isSubject: boolean }
  | { kind: "session"; receiving: ReceivingFragment; itemId: string; indirect: boolean }
  | { kind: "reply"; use: RepliedFragment }
  | { kind: "everyReply"; count: number; itemId: string }
  | { kind: "more" | "earlierSessions"; count: number }
  | { kind: "byHand" | "notSent" };

export type Path = { from: string; to: string; look: "direct" | "indirect" | "revised" | "estimated" };
export type Graph = { columns: Record<Column, Map<string, Stop>>; paths: Path[] };

export function isMemory(traced: Traced): traced is TracedMemoryFragment {
  return "revisions" in traced;
}

const unlisted = ({ totalCount, nodes }: { totalCount: number; nodes: unknown[] }) => totalCount - nodes.length;

function addSubject({ columns, paths }: Graph, traced: Traced): void {
  if (!isMemory(traced)) return void columns.subject.set(traced.id, { kind: "text", text: traced, isSubject: true });
  for (const revision of traced.revisions) {
    const id = `revision ${revision.number}`;
    const before = [...columns.subject.keys()].at(-1);
    if (before) paths.push({ from: before, to: id, look: "revised" });
    columns.subject.set(id, { kind: "revision", memory: traced, revision });
  }
}

function addSources({ columns: { sources }, paths }: Graph, traced: Traced, first: string): void {
  const rows = isMemory(traced) ? (traced.__typename === "Trajectory" ? traced.derivedFrom : undefined) : traced.rows;
  const quotes = isMemory(traced) ? traced.sources : undefined;
  for (const row of rows?.nodes ?? []) sources.set(row.id, { kind: "row", row });
  for (const source of quotes?.nodes ?? [])
    sources.set(`${source.message.id} ${source.start}`, { kind: "source", source });
  const count = (rows ? unlisted(rows) : 0) + (quotes ? unlisted(quotes) : 0);
  if (count) sources.set("more sources", { kind: "more", count });
  if (!sources.size) sources.set("by hand", { kind: "byHand" });
  for (const from of sources.keys()) paths.push({ from, to: first, look: from === "by hand" ? "indirect" : "direct" });
}

function addSessions({ columns, paths }: Graph, traced: Traced, last: string): void {
  const count = unlisted(traced.receivingSessions);
  if (count) columns.sessions.set("earlier sessions", { kind: "earlierSessions", count });
  for (const receiving of traced.receivingSessions.nodes) {
    const to = receiving.session.id;
    columns.sessions.set(to, { kind: "session", receiving, itemId: traced.id, indirect: false });
    const revisions = receiving.revisions.map((each) => `revision ${each}`);
    for (const from of revisions.length ? revisions : [last]) paths.push({ from, to, look: "direct" });
  }
}

function addBuilt({ columns, paths }: Graph, memory: TracedMemoryFragment, first: string): void {
  const lists = [memory.portraits, memory.digests, memory.summaries];
  for (const text of lists.flatMap(({ nodes }): BuiltOnFragment[] => nodes)) {
    columns.built.set(text.id, { kind: "text", text, isSubject: false });
    const then = memory.revisions.findLast(({ at }) => Date.parse(at) <= Date.parse(text.createdAt));
    paths.push({ from: then ? `revision ${then.number}` : first, to: text.id, look: "indirect" });
    for (const receiving of text.receivingSessions.nodes) {
      const to = receiving.session.id;
      if (!columns.sessions.has(to))
        columns.sessions.set(to, { kind: "session", receiving, itemId: text.id, indirect: true });
      paths.push({ from: text.id, to, look: "indirect" });
    }
  }
  const count = lists.reduce((sum, list) => sum + unlisted(list), 0);
  if (count) columns.built.set("more built", { kind: "more", count });
}

function addReplies({ columns: { sessions, replies }, paths }: Graph, { id, uses }: Traced): void {
  for (const use of uses.nodes) {
    const { id: to, session } = use.turn;
    replies.set(to, { kind: "reply", use });
    paths.push({ from: sessions.has(session.id) ? session.id : "earlier sessions", to, look: "estimated" });
  }
  if (unlisted(uses)) replies.set("every reply", { kind: "everyReply", count: uses.totalCount, itemId: id });
}

export function graphOf(traced: Traced): Graph {
  const graph: Graph = {
    columns: { sources: new Map(), subject: new Map(), built: new Map(), sessions: new Map(), replies: new Map() },
    paths: [],
  };
  addSubject(graph, traced);
  const [first = "", ...later] = graph.columns.subject.keys();
  const last = later.at(-1) ?? first;
  addSources(graph, traced, first);
  addSessions(graph, traced, last);
  if (isMemory(traced)) addBuilt(graph, traced, first);
  addReplies(graph, traced);
  if (!graph.columns.sessions.size) {
    graph.columns.sessions.set("not sent", { kind: "notSent" });
    graph.paths.push({ from: last, to: "not sent", look: "indirect" });
  }
  return graph;
}
