import { type Verdict as VerdictName, WhyNotDocument } from "#operations";
import { Link } from "react-router";
import { useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary, wordFor } from "../language/vocabulary";
import { TraceLink, TurnLink } from "../memory/Links";
import { tracePath, useId } from "../paths";
import { Figures } from "../ui/Page";
import { Loaded } from "../ui/States";
import { Pill, type Tone } from "../ui/Text";
import { useWords } from "./words";

const TONES: Record<VerdictName, Tone> = {
  INJECTED: "green",
  IN_DIGEST: "amber",
  RANKED_LOW: "amber",
  OVER_BUDGET: "amber",
  DELETED: "red",
  ERASED: "red",
  CONTRADICTED: "red",
  EXPIRED: "red",
  QUARANTINED: "red",
  WITHHELD: "red",
  NOT_LEARNED_YET: "blue",
  REPEATED: "grey",
  NOT_IN_USE: "grey",
  OUT_OF_SCOPE: "grey",
  NO_MANIFEST: "grey",
};

/** Whether a turn received a memory and, if not, why. */
export function Verdict({ turnId, memoryId }: { turnId: string; memoryId: string }) {
  const words = useWords().whyNot;
  const common = useCommon();
  const format = useFormat();
  const { kind, reception } = useVocabulary();
  const agentId = useId("agentId");
  const query = useRead(WhyNotDocument, { turnId, memoryId });
  const why = query.data?.turn?.whyNot;
  if (!why) return <Loaded query={query}>{() => <p className="nothing">{common.noMatch}</p>}</Loaded>;
  const figures = (["score", "scoreAtMost", "cutOff"] as const).flatMap((name) => {
    const value = why[name];
    return typeof value === "number" ? [{ label: words[name], value: format.score(value) }] : [];
  });
  const texts = why.reception === "INSIDE" ? "inside" : "carriedBy";
  return (
    <div className="verdict" aria-live="polite">
      <div className="meta">
        {why.reception !== "ITSELF" && why.verdict !== "NO_MANIFEST" && (
          <Pill tone={why.reception === "INSIDE" ? "cyan" : "grey"}>{reception[why.reception]}</Pill>
        )}
        <Pill tone={TONES[why.verdict]}>{words.verdicts[why.verdict]}</Pill>
        {why.revision && <span>{common.revision(why.revision)}</span>}
        <TraceLink id={memoryId} />
      </div>
      <p lang="en">{why.detail}</p>
      {figures.length > 0 && <Figures figures={figures} />}
      {why[texts].length > 0 && (
        <p className="meta">
          {words[texts]}
          {why[texts].map((item) =>
            item.__typename === "Message" ? (
              <TurnLink key={item.id} turn={item.turn} />
            ) : (
              <Link key={item.id} className="link" to={tracePath(agentId, item.id)}>
                {wordFor(kind, item.__typename)}
              </Link>
            ),
          )}
        </p>
      )}
    </div>
  );
}
