import { type HitFragment, SearchDocument } from "#operations";
import { CalendarX, TextSearch } from "lucide-react";
import { Link } from "react-router";
import { useList } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { Edited, Expiry, TurnLink } from "../memory/Links";
import { EssentialPill, StatusPill } from "../memory/Pills";
import { tracePath, useId, usingRepliesPath } from "../paths";
import { RatingPill } from "../transcript/Rated";
import { TurnPills } from "../transcript/TurnPills";
import { SearchBox } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Empty, Listed, NoMatch } from "../ui/States";
import { nameOf, Pill } from "../ui/Text";
import { Filters, useFilter } from "./Filters";
import { useWords } from "./words";
import "./search.css";

type Item = HitFragment["item"];
type HitProps<Kind> = { hit: HitFragment; item: Extract<Item, { __typename: Kind }> };

const LONGEST_QUERY = 2000;

function Snippet({ hit }: { hit: HitFragment }) {
  return (
    <span dir="auto">
      {hit.snippet.map(({ text, matches }, place) => (matches ? <mark key={place}>{text}</mark> : text))}
    </span>
  );
}

function MessageHit({ hit, item }: HitProps<"Message">) {
  const vocabulary = useVocabulary();
  const { turn } = item;
  const { session } = turn;
  return (
    <li className="hit">
      <div className="meta">
        <Pill tone={item.role === "ASSISTANT" ? "violet" : "grey"}>{vocabulary.role[item.role]}</Pill>
        {session.user && <strong className="one-line">{nameOf(session.user)}</strong>}
        <span>{useCommon().place(session.number, turn.index)}</span>
        <time dateTime={hit.at}>{useFormat().moment(hit.at)}</time>
        <TurnPills turn={turn} />
        {item.quarantined && <Pill tone="amber">{vocabulary.quarantined}</Pill>}
        {turn.rating && <RatingPill rating={turn.rating} />}
      </div>
      <TurnLink className="covering" turn={turn} quote={hit.end ? { ...hit, message: item } : undefined}>
        <Snippet hit={hit} />
      </TurnLink>
    </li>
  );
}

function MemoryHit({ hit, item }: HitProps<"Fact" | "Commitment" | "Trajectory">) {
  const vocabulary = useVocabulary();
  const agentId = useId("agentId");
  return (
    <li className="hit">
      <div className="meta">
        <Pill tone="teal">{vocabulary.kind[item.__typename]}</Pill>
        <strong className="one-line">{item.user ? nameOf(item.user) : vocabulary.layer.AGENT_KNOWLEDGE}</strong>
        <time dateTime={hit.at}>{useFormat().moment(hit.at)}</time>
        {item.status !== "ACTIVE" && <StatusPill status={item.status} />}
        {item.quarantined && <Pill tone="amber">{vocabulary.quarantined}</Pill>}
        <EssentialPill memory={item} />
        <Edited memory={item} />
        <Expiry memory={item} />
        <Link className="link" to={usingRepliesPath(agentId, item.id)}>
          {useWords().whereUsed}
        </Link>
      </div>
      <Link className="covering" to={tracePath(agentId, item.id)}>
        <Snippet hit={hit} />
      </Link>
    </li>
  );
}

function Hit({ hit }: { hit: HitFragment }) {
  const { item } = hit;
  if (item.__typename === "Message") return <MessageHit hit={hit} item={item} />;
  return "status" in item && <MemoryHit hit={hit} item={item} />;
}

export function Search() {
  const words = useWords();
  const [typed, setTyped] = useParameter("q", { replace: true });
  const query = typed?.trim() ?? "";
  const filter = useFilter();
  const backwards = Boolean(filter.since && filter.until && filter.until <= filter.since);
  const asked = !backwards && (Boolean(query) || Object.values(filter).some(Boolean));
  const hits = useList(SearchDocument, { id: useId("agentId"), query, filter }, ({ agent }) => agent?.search, {
    filtered: true,
    enabled: asked,
  });
  const idle = backwards ? (
    <Empty icon={CalendarX} title={words.backwards} />
  ) : (
    <Empty icon={TextSearch} title={words.start}>
      <p>{words.startHint}</p>
    </Empty>
  );
  return (
    <Page title={words.title} lead={words.lead}>
      <search className="search-form">
        <SearchBox label={words.query} value={typed ?? ""} longest={LONGEST_QUERY} onChange={setTyped} />
        <Filters />
      </search>
      <output className="search-remarks">
        {asked && hits.firstPage?.indexing && <p className="notice amber">{words.indexing}</p>}
        {asked && hits.firstPage?.approximate && <p className="notice amber">{words.approximate}</p>}
      </output>
      <div className="card">
        {asked ? (
          <Listed list={hits} empty={<NoMatch />}>
            {(items) => (
              <ol>
                {items.map((hit) => (
                  <Hit key={hit.item.id} hit={hit} />
                ))}
              </ol>
            )}
          </Listed>
        ) : (
          idle
        )}
      </div>
    </Page>
  );
}
