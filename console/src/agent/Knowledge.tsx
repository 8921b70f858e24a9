import { DeliveriesDocument, KnowledgeDocument, type KnowledgeQueryVariables } from "#operations";
import { BookOpen, Plus } from "lucide-react";
import { useList, useRead } from "../api/reading";
import { useVocabulary } from "../language/vocabulary";
import { addFact } from "../memory/changes";
import { Expiry, Learned, TraceLink } from "../memory/Links";
import { MemoryRow } from "../memory/MemoryRow";
import { useId } from "../paths";
import { Button } from "../ui/Button";
import { Editor, useEditing } from "../ui/Editor";
import { SearchBox, Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Empty, Listed, NoMatch } from "../ui/States";
import { Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

const VIEWS = ["current", "replaced", "deleted"] as const;
const FILTERS: Record<(typeof VIEWS)[number], Pick<KnowledgeQueryVariables, "status" | "deleted">> = {
  current: { status: ["ACTIVE", "STALE"], deleted: false },
  replaced: { status: ["CONTRADICTED"], deleted: false },
  deleted: { deleted: true },
};
const DELIVERY_TONES = { ITSELF: "green", INSIDE: "cyan", STOOD_FOR: "grey", NOT_SENT: "amber" } as const;

function Digest({ digest }: { digest: { id: string; text: string; withheld: boolean } }) {
  const vocabulary = useVocabulary();
  return (
    <section className="card padded section">
      <div className="section-head">
        <h2>{vocabulary.kind.Digest}</h2>
        {digest.withheld && <Pill tone="amber">{vocabulary.withheld}</Pill>}
        <div>
          <TraceLink id={digest.id} />
        </div>
      </div>
      <p className="meta">{useWords().knowledge.digestHint}</p>
      <Prose text={digest.text} most={320} />
    </section>
  );
}

export function Knowledge() {
  const { pages, show, knowledge: words } = useWords();
  const vocabulary = useVocabulary();
  const id = useId("agentId");
  const { draft, editing, open, close, opener } = useEditing(`${id} knowledge`);
  const [text, setText] = useParameter("search", { replace: true });
  const [shown, setShown] = useParameter("show", { replace: true });
  const view = VIEWS.find((each) => each === shown) ?? "current";
  const facts = useList(KnowledgeDocument, { id, text, ...FILTERS[view] }, (result) => result.agent?.knowledge, {
    fromEnd: true,
    filtered: true,
  });
  const sending = useRead(DeliveriesDocument, { id }).data?.agent;
  const deliveries = new Map(sending?.deliveries.map(({ fact, reception }) => [fact.id, reception]));
  const nothing = (
    <Empty icon={BookOpen} title={view === "current" ? words.empty : words.noneHere}>
      {view === "current" && <p>{words.emptyHint}</p>}
    </Empty>
  );
  const add = (
    <Button ref={opener} look="primary" icon={Plus} onClick={open}>
      {words.add}
    </Button>
  );
  return (
    <Page title={pages.memory} lead={words.lead} actions={add}>
      {editing && (
        <div className="card padded">
          <Editor
            draft={draft}
            label={words.add}
            placeholder={words.placeholder}
            save={(writing) => addFact({ agentId: id, ...writing })}
            onClose={close}
          />
        </div>
      )}
      {sending?.digest && <Digest digest={sending.digest} />}
      <div className="toolbar">
        <SearchBox label={words.search} value={text ?? ""} onChange={setText} />
        <Segmented
          label={show}
          value={view}
          onChange={setShown}
          options={VIEWS.map((value) => ({ value, label: words.views[value] }))}
        />
      </div>
      <div className="card rows">
        <Listed list={facts} empty={text ? <NoMatch /> : nothing}>
          {(items) => (
            <ul>
              {items.map((fact) => {
                const delivery = deliveries.get(fact.id);
                return (
                  <MemoryRow key={fact.id} memory={fact}>
                    {fact.notedByAgent && <Pill tone="violet">{words.notedByAgent}</Pill>}
                    {!fact.notedByAgent && fact.provenance !== "BUILDER_EDITED" && (
                      <Pill>{vocabulary.provenance[fact.provenance]}</Pill>
                    )}
                    <Learned memory={fact} />
                    <Expiry memory={fact} />
                    {delivery && <span className={`dot ${DELIVERY_TONES[delivery]}`}>{words.delivery[delivery]}</span>}
                  </MemoryRow>
                );
              })}
            </ul>
          )}
        </Listed>
      </div>
    </Page>
  );
}
