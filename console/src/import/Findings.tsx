/** What a file was found to hold, and what an import of it does. */
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { Figures, Section } from "../ui/Page";
import type { Result, Understood } from "./upload";
import { useWords } from "./words";

/** As the file has it, since a time with no zone has no place in the browser's. */
const written = (moment: string) => moment.slice(0, 16).replace("T", " ");

export function Contents({ understood }: { understood: Understood }) {
  const words = useWords();
  const common = useCommon();
  const { day } = useFormat();
  const { formats, span, sample } = understood;
  return (
    <section className="card padded stack import-step">
      <h2>{words.understood}</h2>
      <p className="muted" lang="en">
        {formats.join("; ")}
      </p>
      <Figures
        figures={[
          { label: common.users, value: understood.users },
          { label: words.conversations, value: understood.conversations },
          { label: words.messages, value: understood.messages },
          { label: common.facts, value: understood.facts },
          {
            label: words.dates,
            value: span ? [...new Set(span.map((moment) => day(moment, "UTC")))].join(" – ") : undefined,
          },
        ]}
      />
      {sample.length > 0 && (
        <Section title={words.sample}>
          <ol className="import-sample">
            {[...sample.entries()].map(([place, { user, role, at, text }]) => (
              <li key={place}>
                <p className="meta">
                  <strong>{role === "USER" ? user : words.speakers[role]}</strong> {at && written(at)}
                </p>
                <p className="prose">{text}</p>
              </li>
            ))}
          </ol>
        </Section>
      )}
    </section>
  );
}

export function Outcome({ result }: { result: Result }) {
  const words = useWords();
  const common = useCommon();
  const { model, modelCalls, remarks } = result;
  return (
    <>
      <Figures
        figures={[
          { label: words.sessions, value: result.sessions },
          { label: words.messages, value: result.messages },
          { label: common.facts, value: result.facts },
          { label: words.known, value: result.knownMessages + result.knownFacts },
        ]}
      />
      {result.sessions > 0 && <p className="muted">{model ? words.byModel(modelCalls, model) : words.byRules}</p>}
      {remarks.length > 0 && (
        <Section title={words.remarks}>
          <ul className="notice amber" lang="en">
            {remarks.map((remark) => (
              <li key={remark}>{remark}</li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
