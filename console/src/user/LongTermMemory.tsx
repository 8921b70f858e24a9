import { PortraitsDocument, PortraitSourcesDocument, type PortraitsQuery } from "#operations";
import { Landmark } from "lucide-react";
import { useList } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { TraceLink } from "../memory/Links";
import { StatusPill } from "../memory/Pills";
import { useParameter } from "../ui/hooks";
import { Empty, Listed } from "../ui/States";
import { Pill, Prose } from "../ui/Text";
import { ShortTermRows } from "./ShortTermMemory";
import { useWords } from "./words";

function Sources({ id }: { id: string }) {
  const rows = useList(PortraitSourcesDocument, { id }, ({ node }) =>
    node && "sources" in node ? node.sources : null,
  );
  return (
    <Listed list={rows} empty={<p className="nothing">{useCommon().none}</p>}>
      {(items) => <ShortTermRows rows={items} />}
    </Listed>
  );
}

function Portrait({ portrait }: { portrait: NonNullable<PortraitsQuery["user"]>["portraits"]["nodes"][number] }) {
  const words = useWords().longTerm;
  const vocabulary = useVocabulary();
  const [opened, setOpened] = useParameter("sources", { replace: true });
  const sourcesShown = opened === portrait.id;
  return (
    <details className="fold portrait" open={portrait.status === "ACTIVE" || undefined}>
      <summary>
        <h2>{words.version(portrait.version, portrait.harvestCount)}</h2>
        <StatusPill status={portrait.status} />
        {portrait.withheld && <Pill tone="amber">{vocabulary.withheld}</Pill>}
      </summary>
      <Prose className="quoted" text={portrait.text} most={900} />
      <div className="meta">
        {portrait.tags.map((tag) => (
          <Pill key={tag} tone="cyan">
            {tag}
          </Pill>
        ))}
        <button
          type="button"
          className="link"
          aria-expanded={sourcesShown}
          onClick={() => setOpened(sourcesShown ? null : portrait.id)}
        >
          {words.sourcedFrom(portrait.sourceCount)}
        </button>
        <span>{words.firstCreated(useFormat().day(portrait.firstCreatedAt))}</span>
        <TraceLink id={portrait.id} />
      </div>
      {sourcesShown && <Sources id={portrait.id} />}
    </details>
  );
}

export function LongTermMemory({ userId }: { userId: string }) {
  const words = useWords().longTerm;
  const portraits = useList(PortraitsDocument, { id: userId }, (result) => result.user?.portraits);
  const nothing = (
    <Empty icon={Landmark} title={words.empty}>
      <p>{words.emptyHint}</p>
    </Empty>
  );
  return (
    <div className="scroller padded stack">
      <Listed list={portraits} empty={nothing}>
        {(items) => items.map((portrait) => <Portrait key={portrait.id} portrait={portrait} />)}
      </Listed>
    </div>
  );
}
