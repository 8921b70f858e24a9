import { CostliestUsersDocument, type ReportFragment, UsageDocument } from "#operations";
import { Coins } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useList, useRead } from "../api/reading";
import { agentPath, useId, userPath } from "../paths";
import { NotFound } from "../shell/DeadEnds";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Crumbs, Figures, Page, Section } from "../ui/Page";
import { Empty, Listed, Loaded } from "../ui/States";
import { nameOf } from "../ui/Text";
import { PURPOSES, type Split, useAmounts } from "./Amounts";
import { useWords } from "./words";
import "./cost.css";

type Row = { key: string; label: ReactNode; usage: Split };

const SPANS = ["7", "30", "90", "365"] as const;

/** Each bar only draws the figures beside it: cost, or tokens if any price is unknown. */
function Table({ heading, rows }: { heading: string; rows: Row[] }) {
  const words = useWords();
  const amounts = useAmounts();
  const priced = rows.every(({ usage }) => PURPOSES.every((purpose) => !usage[purpose].unpricedCallCount));
  const size = (totals: Split["chat"]) => (priced ? totals.pricedCostUsd : totals.promptTokens + totals.replyTokens);
  const largest = Math.max(...rows.map(({ usage }) => size(usage.chat) + size(usage.background))) || 1;
  return (
    <table className="cost-table">
      <thead>
        <tr>
          <th>{heading}</th>
          {PURPOSES.map((purpose) => (
            <th key={purpose} className="numeric" data-purpose={purpose}>
              {words[purpose]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, label, usage }) => (
          <tr key={key}>
            <td className="filling">
              {label}
              <div className="cost-bar" aria-hidden>
                {PURPOSES.map((purpose) => (
                  <span
                    key={purpose}
                    data-purpose={purpose}
                    style={{ width: `${(100 * size(usage[purpose])) / largest}%` }}
                  />
                ))}
              </div>
            </td>
            {PURPOSES.map((purpose) => (
              <td key={purpose} className="numeric">
                {usage[purpose].callCount ? (
                  <>
                    <div>{amounts.cost(usage[purpose])}</div>
                    <div className="count">{amounts.tokens(usage[purpose])}</div>
                  </>
                ) : (
                  "–"
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Card({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Section level="h2" title={title}>
      <div className="card">{children}</div>
    </Section>
  );
}

function Users({ days }: { days: number }) {
  const words = useWords();
  const users = useList(CostliestUsersDocument, { id: useId("agentId"), days }, ({ agent }) => agent?.costliestUsers);
  const rows = users.items.map((user) => ({
    key: user.id,
    usage: user.usage,
    label: (
      <Link className="covering" to={`?days=${days}&user=${user.id}`}>
        {nameOf(user)}
      </Link>
    ),
  }));
  return (
    <Card title={words.byUser}>
      <Listed list={users} empty={<p className="muted padded">{words.noUser}</p>}>
        {() => <Table heading={words.user} rows={rows} />}
      </Listed>
    </Card>
  );
}

function Report({ report, children }: { report: ReportFragment; children: ReactNode }) {
  const words = useWords();
  const amounts = useAmounts();
  const { total } = report;
  const days = report.byDay.toReversed().map((usage) => ({ key: usage.day, label: usage.day, usage }));
  const models = report.byModel.map((usage) => ({
    key: usage.model ?? "",
    label: usage.model ?? words.noModel,
    usage,
  }));
  return (
    <>
      <Figures
        className="card cost-figures"
        figures={[
          ...(["total", ...PURPOSES] as const).map((part) => ({
            label: words[part],
            value: amounts.cost(report[part]),
          })),
          { label: words.promptTokens, value: amounts.count(total.promptTokens, total) },
          { label: words.replyTokens, value: amounts.count(total.replyTokens, total) },
        ]}
      />
      {total.unpricedCallCount + total.estimatedCallCount > 0 && (
        <div className="notice amber">
          {total.unpricedCallCount > 0 && <p>{words.unpriced(total.unpricedCallCount)}</p>}
          {total.estimatedCallCount > 0 && <p>{words.estimated(total.estimatedCallCount)}</p>}
        </div>
      )}
      <div className="cost-tables">
        <div className="stack">
          {children}
          <Card title={words.byModel}>
            <Table heading={words.model} rows={models} />
          </Card>
        </div>
        <Card title={words.byDay}>
          <Table heading={words.day} rows={days} />
        </Card>
      </div>
    </>
  );
}

/** An agent's usage, or with `?user=` one user's. */
export function Cost() {
  const words = useWords();
  const agentId = useId("agentId");
  const [userId] = useParameter("user");
  const [chosen, setSpan] = useParameter("days", { replace: true });
  const span = SPANS.find((each) => each === chosen) ?? "30";
  const query = useRead(UsageDocument, { id: userId ?? agentId, days: Number(span) });
  const owner = query.data?.node;
  const user = owner?.__typename === "User" ? owner : undefined;
  const report = owner && "usage" in owner ? owner.usage : undefined;
  if (query.data && !report) return <NotFound />;
  return (
    <Page
      title={user ? words.titleFor(nameOf(user)) : words.title}
      lead={words.lead}
      above={userId && <Crumbs links={[{ to: `${agentPath(agentId, "cost")}?days=${span}`, label: words.everyone }]} />}
      actions={
        <>
          {user && (
            <Link className="button plain" to={userPath(agentId, user.id)}>
              {words.conversations}
            </Link>
          )}
          <Segmented
            label={words.span}
            value={span}
            onChange={setSpan}
            options={SPANS.map((value) => ({ value, label: words.days(value) }))}
          />
        </>
      }
    >
      <Loaded query={query}>
        {() =>
          report?.total.callCount ? (
            <Report report={report}>{!userId && <Users days={Number(span)} />}</Report>
          ) : (
            <div className="card">
              <Empty icon={Coins} title={words.none}>
                <p>{words.noneHint}</p>
              </Empty>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
