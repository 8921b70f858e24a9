import { KnowledgeDocument, LatestCommitmentsDocument, LatestFactsDocument, WrittenTextsDocument } from "#operations";
import { useState } from "react";
import { type Connection, useList, useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useVocabulary, wordFor } from "../language/vocabulary";
import { useId } from "../paths";
import { SearchBox, Segmented } from "../ui/Fields";
import { Listed, Loaded } from "../ui/States";
import type { PanelProps } from "./parts";
import { Verdict } from "./Verdict";
import { useWords } from "./words";

type Candidate = { __typename: string; id: string; text: string };
type Page = Connection<Candidate> | undefined;
type Group = "facts" | "commitments" | "knowledge" | "written";

function Question({ turnId, memory }: { turnId: string; memory: Candidate }) {
  const { kind } = useVocabulary();
  const [open, setOpen] = useState(false);
  return (
    <li>
      <details className="fold question" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <span dir="auto">{memory.text}</span>
          <span className="meta">{wordFor(kind, memory.__typename)}</span>
        </summary>
        {open && <Verdict turnId={turnId} memoryId={memory.id} />}
      </details>
    </li>
  );
}

export function WhyNot({ turn }: PanelProps) {
  const words = useWords().whyNot;
  const common = useCommon();
  const agentId = useId("agentId");
  const id = turn.session.user?.id ?? "";
  const groups: Group[] = id ? ["facts", "commitments", "knowledge", "written"] : ["knowledge", "written"];
  const [group, setGroup] = useState<Group>(id ? "facts" : "knowledge");
  const [text, setText] = useState("");
  const [deleted, setDeleted] = useState(false);

  const on = (name: Group) => ({ enabled: group === name, fromEnd: true, filtered: true });
  const lists = {
    facts: useList(LatestFactsDocument, { id, text, deleted }, ({ user }): Page => user?.facts, on("facts")),
    commitments: useList(
      LatestCommitmentsDocument,
      { id, deleted },
      ({ user }): Page => user?.commitments,
      on("commitments"),
    ),
    knowledge: useList(
      KnowledgeDocument,
      { id: agentId, text, deleted },
      ({ agent }): Page => agent?.knowledge,
      on("knowledge"),
    ),
  };
  const written = useRead(WrittenTextsDocument, { sessionId: turn.session.id }, { enabled: group === "written" });

  const none = <p className="nothing">{common.noMatch}</p>;
  const questions = (memories: Candidate[]) => (
    <ul className="card rows">
      {memories.map((memory) => (
        <Question key={memory.id} turnId={turn.id} memory={memory} />
      ))}
    </ul>
  );
  return (
    <>
      <p className="muted">{words.lead}</p>
      <div className="toolbar">
        <Segmented
          label={words.kindOfMemory}
          value={group}
          onChange={setGroup}
          options={groups.map((value) => ({ value, label: words.groups[value] }))}
        />
        {(group === "facts" || group === "knowledge") && (
          <SearchBox label={words.search} value={text} onChange={setText} />
        )}
        {group !== "written" && (
          <label className="check">
            <input type="checkbox" checked={deleted} onChange={(event) => setDeleted(event.target.checked)} />
            {words.showDeleted}
          </label>
        )}
      </div>
      {group === "written" ? (
        <Loaded query={written}>
          {({ session }) => {
            const summaries = session?.user?.sessions.nodes.map(({ summary }) => summary).toReversed() ?? [];
            const texts = [session?.user?.trajectory, session?.user?.portrait, session?.agent.digest, ...summaries];
            return texts.some(Boolean) ? questions(texts.filter((each) => each != null)) : none;
          }}
        </Loaded>
      ) : (
        <Listed list={lists[group]} empty={none}>
          {questions}
        </Listed>
      )}
    </>
  );
}
