import {
  MostCorrectedDocument,
  MostInjectedDocument,
  NeverSentDocument,
  OnlyInsideDocument,
  OverdueCommitmentsDocument,
  RejectedExtractionsDocument,
} from "#operations";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useList, useRead } from "../api/reading";
import { useVocabulary } from "../language/vocabulary";
import { tracePath, useId } from "../paths";
import { Page, Section } from "../ui/Page";
import { Listed, Loaded } from "../ui/States";
import { nameOf } from "../ui/Text";
import { TokenChart } from "./TokenChart";
import { useWords } from "./words";
import "./health.css";

const RANKINGS = {
  mostInjected: { operation: MostInjectedDocument, tone: "blue" },
  onlyInside: { operation: OnlyInsideDocument, tone: "cyan" },
  neverSent: { operation: NeverSentDocument, tone: "grey" },
  mostCorrected: { operation: MostCorrectedDocument, tone: "violet" },
  overdue: { operation: OverdueCommitmentsDocument, tone: "amber" },
};

type BarProps = { label: ReactNode; note?: string; figure: string | undefined; share: number };

/** The bar only draws the figure that is written beside it, so a screen reader misses nothing. */
function Bar({ label, note, figure, share }: BarProps) {
  return (
    <li className="bar">
      {label}
      <span className="count">{figure}</span>
      {note && <span className="meta one-line">{note}</span>}
      {share > 0 && <span aria-hidden className="fill" style={{ width: `${100 * share}%` }} />}
    </li>
  );
}

function Ranking({ name }: { name: keyof typeof RANKINGS }) {
  const words = useWords()[name];
  const { layer } = useVocabulary();
  const id = useId("agentId");
  const { operation, tone } = RANKINGS[name];
  const list = useList(operation, { id }, ({ agent }) => agent?.memoryHealth.ranked, { firstSize: 5 });
  const most = Math.max(1, ...list.items.map(({ times }) => times));
  return (
    <div className={`card padded ${tone}`}>
      <Section level="h2" title={words.title} count={list.query.data && list.total}>
        <Listed list={list} empty={<p className="nothing">{words.none}</p>}>
          {(items) => (
            <ol>
              {items.map(({ memory, times }) => (
                <Bar
                  key={memory.id}
                  label={
                    <Link className="one-line" to={tracePath(id, memory.id)} title={memory.text}>
                      {memory.text}
                    </Link>
                  }
                  note={memory.user ? nameOf(memory.user) : layer.AGENT_KNOWLEDGE}
                  figure={"times" in words ? words.times(times) : undefined}
                  share={times / most}
                />
              ))}
            </ol>
          )}
        </Listed>
      </Section>
    </div>
  );
}

function Rejections() {
  const words = useWords().rejected;
  const query = useRead(RejectedExtractionsDocument, { id: useId("agentId") });
  const counts = query.data?.agent?.memoryHealth.rejectedExtractions ?? [];
  const most = Math.max(...counts.map(({ times }) => times));
  const bars = (
    <ol>
      {counts.map(({ reason, times }) => (
        <Bar
          key={reason}
          label={<span>{words.reasons[reason]}</span>}
          figure={words.times(times)}
          share={times / most}
        />
      ))}
    </ol>
  );
  return (
    <div className="card padded red">
      <Section level="h2" title={words.title}>
        <Loaded query={query}>{() => (counts.length ? bars : <p className="nothing">{words.none}</p>)}</Loaded>
      </Section>
    </div>
  );
}

export function Health() {
  const words = useWords();
  return (
    <Page title={words.title} lead={words.lead}>
      <TokenChart />
      <div className="health">
        <Ranking name="mostInjected" />
        <Ranking name="onlyInside" />
        <Ranking name="neverSent" />
        <Ranking name="mostCorrected" />
        <Ranking name="overdue" />
        <Rejections />
      </div>
    </Page>
  );
}
