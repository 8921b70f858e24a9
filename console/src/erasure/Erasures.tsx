import { ErasuresDocument, type ErasuresQuery } from "#operations";
import { Eraser } from "lucide-react";
import { useList } from "../api/reading";
import { Signed } from "../keys/Signed";
import { useIsAdmin } from "../keys/viewer";
import { TraceLink } from "../memory/Links";
import { useId } from "../paths";
import { Button } from "../ui/Button";
import { useParameter } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Empty, Listed } from "../ui/States";
import { isErasable } from "./erasing";
import { EraseButton, Tally, Unfinished } from "./Marks";
import { useWords } from "./words";

function Row({ erasure }: { erasure: NonNullable<ErasuresQuery["agent"]>["erasures"]["nodes"][number] }) {
  const words = useWords();
  const [, open] = useParameter("erase");
  const { subject } = erasure;
  const ofAMemory = "erasure" in subject;
  // A tombstone points at the erasure that made it, so any other only took more words.
  const followsAnother = ofAMemory && subject.erasure && subject.erasure.id !== erasure.id;
  const titles = erasure.unfinished ? words.begun : words.done;
  return (
    <li className="memory-row">
      <div>
        <strong>{isErasable(subject) && titles[followsAnother ? "words" : subject.__typename]}</strong>
        <div className="meta">
          <Signed at={erasure.at} by={erasure.author} />
          <code>{subject.id}</code>
        </div>
        <Tally className="meta" counts={erasure} />
        <Unfinished erasure={erasure} />
      </div>
      {ofAMemory && (
        <div className="buttons">
          <TraceLink id={subject.id} />
          {!followsAnother && <Button onClick={() => open(subject.id)}>{words.details}</Button>}
        </div>
      )}
    </li>
  );
}

export function Erasures() {
  const words = useWords();
  const id = useId("agentId");
  const erasures = useList(ErasuresDocument, { id }, (result) => result.agent?.erasures, { fromEnd: true });
  const eraseAgent = useIsAdmin() && <EraseButton id={id}>{words.eraseAgent}</EraseButton>;
  const nothing = (
    <Empty icon={Eraser} title={words.empty}>
      <p>{words.emptyHint}</p>
    </Empty>
  );
  return (
    <Page title={words.title} lead={words.lead} actions={eraseAgent}>
      <div className="card rows">
        <Listed list={erasures} empty={nothing}>
          {(items) => (
            <ul>
              {items.map((erasure) => (
                <Row key={erasure.id} erasure={erasure} />
              ))}
            </ul>
          )}
        </Listed>
      </div>
    </Page>
  );
}
