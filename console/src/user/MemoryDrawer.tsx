import { useFormat } from "../language/format";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { SidePanel } from "../ui/Sheet";
import { LatestMemory } from "./LatestMemory";
import { PastMemory } from "./PastMemory";
import { useWords } from "./words";

type Props = { userId: string; externalId: string | undefined; docked: boolean; onClose: () => void };

const TIMES = ["now", "earlier"] as const;

/** A user's memory today or, with `?asOf=` and a moment, as it stood then. */
export function MemoryDrawer({ userId, externalId, docked, onClose }: Props) {
  const words = useWords();
  const format = useFormat();
  const [asOf, setAsOf] = useParameter("asOf", { replace: true });
  const at = asOf && !Number.isNaN(Date.parse(asOf)) ? new Date(asOf).toISOString() : undefined;
  const subtitle = at ? words.past.subtitle(format.moment(at)) : words.latest.subtitle;
  return (
    <SidePanel docked={docked} title={words.tabs.latest} subtitle={subtitle} onClose={onClose}>
      <div className="scroller padded latest">
        <Segmented
          label={words.past.when}
          value={at ? "earlier" : "now"}
          onChange={(time) => setAsOf(time === "now" ? null : new Date().toISOString())}
          options={TIMES.map((value) => ({ value, label: words.past.times[value] }))}
        />
        {at ? (
          <PastMemory userId={userId} at={at} onMove={setAsOf} />
        ) : (
          <LatestMemory userId={userId} externalId={externalId} />
        )}
      </div>
    </SidePanel>
  );
}
