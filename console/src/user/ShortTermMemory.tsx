import {
  type MemoryKind,
  ShortTermCommitmentsDocument,
  ShortTermFactsDocument,
  type ShortTermRowFragment,
  ShortTermTrajectoryDocument,
} from "#operations";
import { CircleDot, Diamond, type LucideIcon, MoveRight } from "lucide-react";
import type { ReactNode } from "react";
import { useList, useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary } from "../language/vocabulary";
import { Edited, editOf, FromTool, TraceLink, TurnLink } from "../memory/Links";
import { statusNow } from "../memory/expiry";
import { EssentialPill, StatePill, StatusPill } from "../memory/Pills";
import { useWords as useMemoryWords } from "../memory/words";
import { Listed, Loaded } from "../ui/States";
import { Pill, Prose } from "../ui/Text";
import { useWords } from "./words";

type Count = { kind: MemoryKind; active: number; inactive: number };

function Row({ row }: { row: ShortTermRowFragment }) {
  const words = useWords().shortTerm;
  const vocabulary = useVocabulary();
  const format = useFormat();
  const { firstQuote } = useMemoryWords();
  const source = row.extractedAt;
  return (
    <li className="short-term-row">
      <span className={row.confidence === "CONFIRMED" ? "dot green" : "dot amber"}>
        {vocabulary.confidence[row.confidence]}
      </span>
      <div className="short-term-text">
        <Prose text={row.text} most={280} />
        <div className="meta">
          <Edited memory={row} />
          {source && (
            <TurnLink turn={source.turn} quote={source} className="evidence one-line">
              {editOf(row) && `${firstQuote} `}“{source.quote}”
            </TurnLink>
          )}
          {source && <FromTool source={source} />}
          {row.__typename === "Commitment" && <StatePill state={row.state} />}
          <EssentialPill memory={row} />
          {row.typeLabel && <Pill>{row.typeLabel}</Pill>}
          {row.tags.map((tag) => (
            <span key={tag}>#{tag}</span>
          ))}
        </div>
      </div>
      <span>
        {row.quarantined ? <Pill tone="amber">{vocabulary.quarantined}</Pill> : <StatusPill status={statusNow(row)} />}
      </span>
      <span title={`${words.lastSeen}: ${format.moment(row.lastSeenAt)}`}>{format.ago(row.lastSeenAt)}</span>
      <span>{format.expiry(row.expiresAt)}</span>
      <TraceLink id={row.id} />
    </li>
  );
}

export function ShortTermRows({ rows }: { rows: ShortTermRowFragment[] }) {
  return (
    <ul className="short-term-rows">
      {rows.map((row) => (
        <Row key={row.id} row={row} />
      ))}
    </ul>
  );
}

type GroupProps = { title: string; icon: LucideIcon; count: Count | undefined; children: ReactNode };

function Group({ title, icon: Icon, count, children }: GroupProps) {
  const words = useWords().shortTerm;
  return (
    <details className="fold" open>
      <summary>
        <h2>{title}</h2>
        <Icon aria-hidden className={Icon === Diamond ? "glyph solid" : "glyph"} />
        {count && <span className="meta">{words.counts(count.active, count.inactive)}</span>}
      </summary>
      {children}
    </details>
  );
}

export function ShortTermMemory({ userId: id, counts }: { userId: string; counts: Count[] }) {
  const { kind } = useVocabulary();
  const none = <p className="nothing">{useCommon().none}</p>;
  const facts = useList(ShortTermFactsDocument, { id }, (result) => result.user?.facts, { fromEnd: true });
  const commitments = useList(ShortTermCommitmentsDocument, { id }, (result) => result.user?.commitments, {
    fromEnd: true,
  });
  const trajectory = useRead(ShortTermTrajectoryDocument, { id });
  const countOf = (wanted: MemoryKind) => counts.find((each) => each.kind === wanted);
  return (
    <div className="scroller padded stack">
      <Group title={kind.Fact} icon={Diamond} count={countOf("FACT")}>
        <Listed list={facts} empty={none}>
          {(rows) => <ShortTermRows rows={rows} />}
        </Listed>
      </Group>
      <Group title={kind.Commitment} icon={CircleDot} count={countOf("COMMITMENT")}>
        <Listed list={commitments} empty={none}>
          {(rows) => <ShortTermRows rows={rows} />}
        </Listed>
      </Group>
      <Group title={kind.Trajectory} icon={MoveRight} count={countOf("TRAJECTORY")}>
        <Loaded query={trajectory}>
          {({ user }) => (user?.trajectory ? <ShortTermRows rows={[user.trajectory]} /> : none)}
        </Loaded>
      </Group>
    </div>
  );
}
