import { DismissDoubtDocument, type DoubtCardFragment, DoubtsDocument, RestoreDoubtDocument } from "#operations";
import { BadgeCheck } from "lucide-react";
import { Link } from "react-router";
import { change } from "../api/client";
import { useList } from "../api/reading";
import { useVocabulary } from "../language/vocabulary";
import { reviseTrajectory } from "../memory/changes";
import { Learned } from "../memory/Links";
import { MemoryRow } from "../memory/MemoryRow";
import { agentPath, useId, userPath } from "../paths";
import { ActionButton } from "../ui/Button";
import { Page } from "../ui/Page";
import { Empty, Listed } from "../ui/States";
import { nameOf } from "../ui/Text";
import { toast } from "../ui/Toasts";
import { Reason } from "./Reason";
import { useWords } from "./words";
import "./doubts.css";

async function dismiss(id: string): Promise<void> {
  await change(DismissDoubtDocument, { id });
  toast({ text: useWords.now().dismissed, undo: () => change(RestoreDoubtDocument, { id }) });
}

function Doubt({ doubt: { memory, reasons, useCount }, first }: { doubt: DoubtCardFragment; first: boolean }) {
  const words = useWords();
  const vocabulary = useVocabulary();
  const agentId = useId("agentId");
  const { user } = memory;
  return (
    <li className="card doubt">
      <ul>
        <MemoryRow memory={memory} revise={user ? reviseTrajectory(user.id) : undefined}>
          {user ? (
            <Link className="link one-line" to={userPath(agentId, user.id)}>
              {nameOf(user)}
            </Link>
          ) : (
            <span>{vocabulary.layer.AGENT_KNOWLEDGE}</span>
          )}
          <Learned memory={memory} />
        </MemoryRow>
      </ul>
      {reasons.map((reason, place) => (
        <Reason key={reason.kind} reason={reason} open={first && place === 0} />
      ))}
      <div className="toolbar">
        <p className="meta">
          {words.weighed(useCount)}
          {useCount > 0 && (
            <Link className="link" to={`${agentPath(agentId, "search")}?in=ASSISTANT&used=${memory.id}`}>
              {words.allReplies}
            </Link>
          )}
        </p>
        <ActionButton action={() => dismiss(memory.id)}>{words.dismiss}</ActionButton>
      </div>
    </li>
  );
}

export function Doubts() {
  const words = useWords();
  const doubts = useList(DoubtsDocument, { id: useId("agentId") }, ({ agent }) => agent?.doubts);
  const nothing = (
    <div className="card">
      <Empty icon={BadgeCheck} title={words.empty}>
        <p>{words.emptyHint}</p>
      </Empty>
    </div>
  );
  return (
    <Page title={words.title} lead={words.lead}>
      <Listed list={doubts} empty={nothing}>
        {(items) => (
          <ol className="stack">
            {items.map((doubt, place) => (
              <Doubt key={doubt.memory.id} doubt={doubt} first={place === 0} />
            ))}
          </ol>
        )}
      </Listed>
    </Page>
  );
}
