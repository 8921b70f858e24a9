import { type TokenDayFragment, TokensByDayDocument } from "#operations";
import { useRead } from "../api/reading";
import { useFormat } from "../language/format";
import { useVocabulary, wordFor } from "../language/vocabulary";
import { useId } from "../paths";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Loaded } from "../ui/States";
import { useWords } from "./words";

type Days = { days: TokenDayFragment[]; parts: string[] };

const SPANS = ["7", "30", "90", "365"] as const;
const MEASURES = ["total", "average"] as const;
const DAY_MS = 86_400_000;

const totalOf = ({ tokenShares }: TokenDayFragment) => tokenShares.reduce((sum, { tokens }) => sum + tokens, 0);

function perPrompt(day: TokenDayFragment): TokenDayFragment {
  const tokenShares = day.tokenShares.map((share) => ({
    ...share,
    tokens: Math.round(share.tokens / day.promptCount),
  }));
  return { ...day, tokenShares };
}

/** A round number at or above the tallest column, whose half is round too. */
function ceilingOf(tallest: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(tallest / 3)));
  return Math.max(step, Math.ceil(tallest / step) * step);
}

/** Every UTC day of the span, since the API leaves out those with no prompt. */
function calendar(span: number, until: number): string[] {
  return Array.from({ length: span }, (_, i) => new Date(until - (span - 1 - i) * DAY_MS).toISOString().slice(0, 10));
}

function Columns({ days, parts, dates }: Days & { dates: string[] }) {
  const words = useWords().tokens;
  const format = useFormat();
  const { layer } = useVocabulary();
  const top = ceilingOf(Math.max(...days.map(totalOf)));
  const byDate = new Map(days.map((day) => [day.day, day]));
  return (
    <figure className="token-chart" aria-label={words.described}>
      <div className="scale count" aria-hidden>
        {[top, top / 2, 0].map((mark) => (
          <span key={mark}>{format.number(mark)}</span>
        ))}
      </div>
      <div className="columns" aria-hidden>
        {dates.map((date) => {
          const day = byDate.get(date);
          return (
            <div key={date}>
              {day?.tokenShares.map(({ part, tokens }) => (
                <span
                  key={part}
                  data-part={part}
                  title={`${date} · ${wordFor(layer, part)}: ${format.number(tokens)}`}
                  style={{ height: `${(100 * tokens) / top}%` }}
                />
              ))}
            </div>
          );
        })}
      </div>
      <div className="toolbar count" aria-hidden>
        <span>{dates[0]}</span>
        <span>{dates.at(-1)}</span>
      </div>
      <ul className="meta">
        {parts.map((part) => (
          <li key={part} className="dot" data-part={part}>
            {wordFor(layer, part)}
          </li>
        ))}
      </ul>
    </figure>
  );
}

function Table({ days, parts }: Days) {
  const words = useWords().tokens;
  const format = useFormat();
  const { layer } = useVocabulary();
  return (
    <details className="fold token-table">
      <summary>{words.asTable}</summary>
      <section aria-label={words.title} tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>{words.day}</th>
              {[words.prompts, ...parts.map((part) => wordFor(layer, part))].map((name) => (
                <th key={name} className="numeric">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {days.toReversed().map(({ day, promptCount, tokenShares }) => (
              <tr key={day}>
                <th scope="row">{day}</th>
                <td className="numeric">{format.number(promptCount)}</td>
                {tokenShares
                  .filter(({ part }) => parts.includes(part))
                  .map(({ part, tokens }) => (
                    <td key={part} className="numeric">
                      {format.number(tokens)}
                    </td>
                  ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </details>
  );
}

/** Each day's tokens, stacked by the part of the prompt that took them. */
export function TokenChart() {
  const words = useWords().tokens;
  const [chosenSpan, setSpan] = useParameter("days", { replace: true });
  const [chosenMeasure, setMeasure] = useParameter("tokens", { replace: true });
  const span = SPANS.find((each) => each === chosenSpan) ?? "30";
  const measure = MEASURES.find((each) => each === chosenMeasure) ?? "total";
  const query = useRead(TokensByDayDocument, { id: useId("agentId"), days: Number(span) });
  const totals = query.data?.agent?.memoryHealth.tokensByDay ?? [];
  const days = measure === "average" ? totals.map(perPrompt) : totals;
  const used = new Set(totals.flatMap((day) => day.tokenShares.filter(({ tokens }) => tokens).map(({ part }) => part)));
  const parts = totals[0]?.tokenShares.map(({ part }) => part).filter((part) => used.has(part)) ?? [];
  // This browser's clock may be behind the server's.
  const until = Math.max(query.dataUpdatedAt, ...days.map(({ day }) => Date.parse(day)));
  return (
    <section className="card padded stack tokens">
      <div className="toolbar">
        <h2>{words.title}</h2>
        <div className="toolbar">
          <Segmented
            label={words.measure}
            value={measure}
            onChange={setMeasure}
            options={MEASURES.map((value) => ({ value, label: words.measures[value] }))}
          />
          <Segmented
            label={words.span}
            value={span}
            onChange={setSpan}
            options={SPANS.map((value) => ({ value, label: words.days(value) }))}
          />
        </div>
      </div>
      <Loaded query={query}>
        {() =>
          days.length ? (
            <>
              <Columns days={days} parts={parts} dates={calendar(Number(span), until)} />
              <Table days={days} parts={parts} />
            </>
          ) : (
            <p className="nothing">{words.none}</p>
          )
        }
      </Loaded>
    </section>
  );
}
