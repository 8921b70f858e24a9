import { Fragment, type ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { Marked } from "../ui/Text";
import { holds, type Passage, relationOf, TONES } from "./passages";
import { useWords } from "./words";
import "./uses.css";

/** Where in its turn's reply the open passage is. */
export function useOpenPosition(turnId: string): number | undefined {
  const [parameters] = useSearchParams();
  const position = parameters.get("use");
  return position && parameters.get("turn") === turnId ? Number(position) : undefined;
}

/** Opens a passage of a reply, or with no position closes it, and leaves the transcript where it is. */
export function usePassageLink(turnId: string, position?: number) {
  const search = new URLSearchParams(useSearchParams()[0]);
  for (const name of ["use", "quote"]) search.delete(name);
  search.set("turn", turnId);
  if (position !== undefined) search.set("use", String(position));
  return { to: `?${search}`, state: "staying", replace: true };
}

function PassageLink({ turnId, passage, children }: { turnId: string; passage: Passage; children: ReactNode }) {
  const open = holds(passage, useOpenPosition(turnId));
  const relation = relationOf(passage);
  return (
    <Link
      {...usePassageLink(turnId, open ? undefined : passage.start)}
      className={`used ${TONES[relation]}`}
      title={useWords().hints[relation]}
      aria-expanded={open}
      draggable={false}
    >
      {children}
    </Link>
  );
}

type Props = { turnId: string; text: string; passages: Passage[]; highlight?: { start: number; end: number } };

/** A message, or its beginning, in which each passage that used a memory leads to it. */
export function Underlined({ turnId, text, passages, highlight }: Props) {
  const letters = Array.from(text);
  const shown = passages.filter(({ start }) => start < letters.length);
  const between = (from = 0, to?: number) => <Marked letters={letters} from={from} to={to} mark={highlight} />;
  return (
    <>
      {shown.map((passage, place) => (
        <Fragment key={passage.start}>
          {between(shown[place - 1]?.end, passage.start)}
          <PassageLink turnId={turnId} passage={passage}>
            {between(passage.start, passage.end)}
          </PassageLink>
        </Fragment>
      ))}
      {between(shown.at(-1)?.end)}
    </>
  );
}

export function Legend() {
  const words = useWords();
  return (
    <p className="meta uses-legend">
      <span className="used teal">{words.legend.DRAWS_ON}</span>
      <span className="used red">{words.legend.CONTRADICTS}</span>
      <span>{words.legend.estimate}</span>
    </p>
  );
}
