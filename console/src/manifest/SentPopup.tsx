import { type CallFragment, SentAtTurnDocument, type TurnPlaceFragment } from "#operations";
import { FileQuestion } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import { useRead } from "../api/reading";
import { Attribution } from "../investigation/Attribution";
import { Difference } from "../investigation/Difference";
import { needingAModel } from "../investigation/parts";
import { Replay } from "../investigation/Replay";
import { WhyNot } from "../investigation/WhyNot";
import { useFormat } from "../language/format";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Empty, Loaded } from "../ui/States";
import { UsedFirst } from "../uses/UsedFirst";
import { Budget } from "./Budget";
import { Layers } from "./Layers";
import { Prompt } from "./Prompt";
import { Ranking } from "./Ranking";
import { useWords } from "./words";
import "./manifest.css";

const VIEWS = {
  memory: Layers,
  ranking: Ranking,
  prompt: Prompt,
  difference: Difference,
  "why-not": WhyNot,
  replay: needingAModel(Replay),
  attribution: needingAModel(Attribution),
};

type ViewName = keyof typeof VIEWS;

const NAMES = Object.keys(VIEWS) as ViewName[];
/** The API investigates a turn by its last call, so only these views offer the others. */
const OF_ANY_CALL: ViewName[] = ["memory", "ranking", "prompt"];

function Calls({ turn, calls }: { turn: TurnPlaceFragment | null | undefined; calls: CallFragment[] }) {
  const words = useWords();
  const [chosen, setView] = useParameter("view", { replace: true });
  const view = NAMES.find((name) => name === chosen) ?? "memory";
  // A view that has been opened stays mounted, so that answers which cost calls to a model are not lost.
  const [opened, setOpened] = useState([view]);
  if (!opened.includes(view)) setOpened([...opened, view]);
  const [number, setNumber] = useState<string>();
  const last = calls.at(-1);
  if (!turn || !last) {
    return (
      <Empty icon={FileQuestion} title={words.noManifest}>
        <p>{words.noManifestHint}</p>
      </Empty>
    );
  }
  const picked = calls.find((each) => String(each.number) === number) ?? last;
  const callFor = (name: ViewName) => (OF_ANY_CALL.includes(name) ? picked : last);
  return (
    <div className="scroller padded stack">
      <Budget call={callFor(view)} />
      <div className="toolbar">
        <Segmented
          label={words.view}
          value={view}
          onChange={setView}
          options={NAMES.map((value) => ({ value, label: words.views[value] }))}
        />
        {calls.length > 1 && OF_ANY_CALL.includes(view) && (
          <Segmented
            label={words.calls}
            value={String(picked.number)}
            onChange={setNumber}
            options={calls.map((each) => ({
              value: String(each.number),
              label: calls.length > 3 ? String(each.number) : words.call(each.number),
            }))}
          />
        )}
      </div>
      {opened.map((name) => {
        const View = VIEWS[name];
        return (
          <div key={name} className="stack popup-view" hidden={name !== view}>
            {name === "memory" && picked === last && <UsedFirst turn={turn} />}
            <View call={callFor(name)} turn={turn} />
          </div>
        );
      })}
    </div>
  );
}

function Popup({ turnId, onClose }: { turnId: string; onClose: () => void }) {
  const words = useWords();
  const format = useFormat();
  const query = useRead(SentAtTurnDocument, { id: turnId });
  const turn = query.data?.turn;
  const subtitle = turn ? words.subtitle(turn.index, turn.session.number, format.moment(turn.at)) : undefined;
  return (
    <Sheet shape="large" title={words.title} subtitle={subtitle} onClose={onClose}>
      <Loaded query={query}>{() => <Calls turn={turn} calls={turn?.manifests ?? []} />}</Loaded>
    </Sheet>
  );
}

/** Opens over any of an agent's pages whose address has `?sent=` and a turn's id. */
export function SentPopup() {
  const [parameters, setParameters] = useSearchParams();
  const turnId = parameters.get("sent");
  const close = () => setParameters([...parameters].filter(([name]) => name !== "sent" && name !== "view"));
  return turnId && <Popup key={turnId} turnId={turnId} onClose={close} />;
}
