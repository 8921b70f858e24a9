import { AffectedUsersDocument, ImpactDocument, type Reception, type TracedMemoryFragment } from "#operations";
import { Download } from "lucide-react";
import { useRef } from "react";
import { Link } from "react-router";
import { download } from "../api/download";
import { useList, useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useVocabulary, wordFor } from "../language/vocabulary";
import { useId, userPath } from "../paths";
import { ActionButton } from "../ui/Button";
import { useNearView, useParameter } from "../ui/hooks";
import { Section } from "../ui/Page";
import { Listed, Loaded } from "../ui/States";
import { nameOf } from "../ui/Text";
import { useWords } from "./words";

const LOAD_AHEAD_PX = 300;

const WAYS = ["ITSELF", "INSIDE", "STOOD_FOR"] as const;

type AffectedProps = { id: string; revision: number | null; reception: Reception[]; enabled: boolean };

function AffectedUsers({ id, revision, reception, enabled }: AffectedProps) {
  const words = useWords().impact;
  const common = useCommon();
  const format = useFormat();
  const { kind } = useVocabulary();
  const agentId = useId("agentId");
  const [usedParameter, chooseUsed] = useParameter("used", { replace: true });
  const used = usedParameter === "true";
  const list = useList(
    AffectedUsersDocument,
    { id, revision, reception, used },
    ({ node }) => (node && "impact" in node ? (node.impact.used ?? node.impact).users : null),
    { enabled },
  );
  const query = new URLSearchParams(reception.map((way) => ["reception", way]));
  if (revision) query.set("revision", String(revision));
  if (used) query.set("used", "true");
  const suffix = (revision ? `-revision-${revision}` : "") + (used ? "-used" : "");
  const csv = list.total > 0 && (
    <ActionButton
      icon={Download}
      action={() => download(`/memories/${id}/affected.csv?${query}`, `${id}${suffix}-affected.csv`)}
    >
      {words.download}
    </ActionButton>
  );
  return (
    <Section title={words.affected} count={list.query.data && list.total} aside={csv}>
      <label className="check">
        <input type="checkbox" checked={used} onChange={() => chooseUsed(used ? null : "true")} />
        {words.onlyUsed}
      </label>
      <Listed list={list} empty={<p className="nothing">{used ? words.nobodyUsed : words.nobody}</p>}>
        {(items) => (
          <ul>
            {items.map(({ user, turnCount, firstAt, lastAt, through }) => (
              <li key={user.id} className="memory-row">
                <div>
                  <div className="meta">
                    <Link className="link one-line" to={userPath(agentId, user.id)}>
                      {nameOf(user)}
                    </Link>
                    <span className="one-line">{user.email}</span>
                  </div>
                  <div className="meta">
                    <span>{common.turns(turnCount)}</span>
                    <span>{[...new Set([firstAt, lastAt].map((at) => format.day(at)))].join(" – ")}</span>
                    <span>{[...new Set(through.map((each) => wordFor(kind, each.__typename)))].join(", ")}</span>
                  </div>
                </div>
              </li>
            ))}
          </ul>
        )}
      </Listed>
    </Section>
  );
}

type ChoiceProps = { revision: number | null; text: string | undefined; checked: boolean; onChoose: () => void };

function RevisionChoice({ revision, text, checked, onChoose }: ChoiceProps) {
  const words = useWords().impact;
  const common = useCommon();
  return (
    <label className="check">
      <input type="radio" name="revision" checked={checked} onChange={onChoose} />
      <strong>{revision ? common.revision(revision) : words.everyRevision}</strong>
      <span className="muted one-line">{text}</span>
    </label>
  );
}

/** Who received each revision, by any route. It counts every injection, so it is read only while in sight. */
export function Impact({ memory: { id, revisions } }: { memory: TracedMemoryFragment }) {
  const words = useWords().impact;
  const common = useCommon();
  const format = useFormat();
  const vocabulary = useVocabulary();
  const card = useRef<HTMLElement>(null);
  const enabled = useNearView(card, LOAD_AHEAD_PX);
  const [parameter, choose] = useParameter("revision", { replace: true });
  const chosen = revisions.find(({ number }) => String(number) === parameter)?.number ?? null;
  const [wayParameter, chooseWay] = useParameter("reception", { replace: true });
  const way = WAYS.find((each) => each === wayParameter) ?? null;
  const reception = way ? [way] : [...WAYS];
  const query = useRead(ImpactDocument, { id, reception, revision: chosen }, { enabled, filtered: true });
  const node = query.data?.node;
  const counts = node && "impact" in node ? node : undefined;
  const impact = counts?.impact;
  const rows = impact ? [impact, ...(revisions.length > 1 ? impact.byRevision.toReversed() : [])] : [];
  return (
    <section ref={card} className="card padded impact" aria-label={words.title}>
      <Section level="h2" title={words.title}>
        <p className="meta">
          {words.lead} {words.estimate}
        </p>
        <div className="toolbar" role="radiogroup" aria-label={words.ways}>
          {[null, ...WAYS].map((each) => (
            <label key={each} className="check">
              <input type="radio" name="reception" checked={each === way} onChange={() => chooseWay(each)} />
              {each ? vocabulary.reception[each] : words.anyWay}
              {each && counts && <span className="muted">{common.turns(counts[each].turnCount)}</span>}
            </label>
          ))}
        </div>
        <Loaded query={query}>
          {() => (
            <table>
              <thead>
                <tr>
                  <th>{words.revision}</th>
                  <th className="numeric">{words.turns}</th>
                  <th className="numeric wide-only">{words.sessions}</th>
                  <th className="numeric">{common.users}</th>
                  <th className="numeric">{words.used}</th>
                </tr>
              </thead>
              <tbody>
                {rows.map(({ revision = null, turnCount, sessionCount, userCount, used }) => (
                  <tr key={revision}>
                    <td className="filling">
                      <RevisionChoice
                        revision={revision}
                        text={revisions.find(({ number }) => number === revision)?.text}
                        checked={revision === chosen}
                        onChoose={() => choose(revision ? String(revision) : null)}
                      />
                    </td>
                    <td className="numeric">{format.number(turnCount)}</td>
                    <td className="numeric wide-only">{format.number(sessionCount)}</td>
                    <td className="numeric">{format.number(userCount)}</td>
                    <td className="numeric">{format.number(used.userCount)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </Loaded>
      </Section>
      <AffectedUsers id={id} revision={chosen} reception={reception} enabled={enabled} />
    </section>
  );
}
