import { AttributeDocument, type AttributeMutation } from "#operations";
import { ScanSearch } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { attempt } from "../api/client";
import { useFormat } from "../language/format";
import { Button } from "../ui/Button";
import { Field } from "../ui/Fields";
import { Section } from "../ui/Page";
import { Loading, Refused } from "../ui/States";
import { Pill } from "../ui/Text";
import { Answer, Lines, type PanelProps } from "./parts";
import { useAnswer } from "./useAnswer";
import { useWords } from "./words";

const CALLS = { fewest: 4, usual: 30 };

function Findings({ found }: { found: NonNullable<AttributeMutation["result"]["attribution"]> }) {
  const { original, control, attribution: words } = useWords();
  const format = useFormat();
  const took = <span className="meta">{words.took(found.modelCalls, format.score(found.variation))}</span>;
  return (
    <>
      <div className="answers">
        <Answer title={original} text={found.originalReply} />
        {[...new Set(found.controlReplies)].map((reply) => (
          <Answer key={reply} title={control} text={reply} />
        ))}
      </div>
      <Section title={words.suspects} count={found.suspects.length} aside={took}>
        <p className="nothing">{found.suspects.length ? words.caution : words.noSuspects}</p>
        <ol className="suspects">
          {[...found.suspects.entries()].map(([position, { change, reply, leftOut }]) => (
            <li key={position} className="card rows">
              <div className="meta">
                <strong className="score">{position + 1}</strong>
                <Pill tone={position ? "grey" : "amber"}>{words.change(format.score(change))}</Pill>
                {leftOut.length > 1 && words.group(leftOut.length)}
              </div>
              <Lines lines={leftOut} className="" />
              <Answer title={words.without} text={reply} tone="teal" />
            </li>
          ))}
        </ol>
      </Section>
    </>
  );
}

export function Attribution({ turn }: PanelProps) {
  const words = useWords().attribution;
  const { ask, answer, asked, error, isPending } = useAnswer("attribution", turn.id, (mostCalls: number) =>
    attempt(AttributeDocument, { turnId: turn.id, mostCalls }),
  );
  const [calls] = useState(asked ?? CALLS.usual);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!isPending) ask(Number(new FormData(event.currentTarget).get("calls")));
  }

  return (
    <>
      <p className="muted">{words.lead}</p>
      <form className="bound" onSubmit={submit}>
        <Field label={words.mostCalls}>
          <input name="calls" type="number" min={CALLS.fewest} defaultValue={calls} required />
        </Field>
        <Button look="primary" type="submit" icon={ScanSearch} busy={isPending}>
          {words.run}
        </Button>
      </form>
      <Refused error={error} />
      {isPending && <Loading />}
      {answer?.attribution && <Findings found={answer.attribution} />}
    </>
  );
}
