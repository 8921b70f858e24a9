import { type CallFragment, SentAtTurnDocument } from "#operations";
import { FileQuestion } from "lucide-react";
import { useState } from "react";
import { useRead } from "../api/reading";
import { useFormat } from "../language/format";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Empty, Loaded } from "../ui/States";
import { Budget } from "./Budget";
import { Layers } from "./Layers";
import { Prompt } from "./Prompt";
import { Ranking } from "./Ranking";
import { useWords } from "./words";
import "./manifest.css";

const VIEWS = { memory: Layers, ranking: Ranking, prompt: Prompt };

type ViewName = keyof typeof VIEWS;

function Calls({ turnId, calls }: { turnId: string; calls: CallFragment[] }) {
  const words = useWords();
  const [view, setView] = useState<ViewName>("memory");
  const [number, setNumber] = useState<string>();
  const call = calls.find((each) => String(each.number) === number) ?? calls.at(-1);
  if (!call) {
    return (
      <Empty icon={FileQuestion} title={words.noManifest}>
        <p>{words.noManifestHint}</p>
      </Empty>
    );
  }
  const View = VIEWS[view];
  return (
    <div className="scroller padded stack">
      <Budget call={call} />
      <div className="toolbar">
        <Segmented
          label={words.view}
          value={view}
          onChange={setView}
          options={(Object.keys(VIEWS) as ViewName[]).map((value) => ({ value, label: words.views[value] }))}
        />
        {calls.length > 1 && (
          <Segmented
            label={words.calls}
            value={String(call.number)}
            onChange={setNumber}
            options={calls.map((each) => ({
              value: String(each.number),
              label: calls.length > 3 ? String(each.number) : words.call(each.number),
            }))}
          />
        )}
      </div>
      <View call={call} turnId={turnId} />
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
      <Loaded query={query}>{() => <Calls turnId={turnId} calls={turn?.manifests ?? []} />}</Loaded>
    </Sheet>
  );
}

/** Opens over any of an agent's pages whose address has `?sent=` and a turn's id. */
export function SentPopup() {
  const [turnId, setTurnId] = useParameter("sent");
  return turnId && <Popup key={turnId} turnId={turnId} onClose={() => setTurnId(null)} />;
}
