import { ArrowDownToLine, ArrowUpToLine, MessagesSquare } from "lucide-react";
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "react";
import { useLocation, useNavigationType, useSearchParams } from "react-router";
import { useLiveUses } from "../api/live";
import { parseQuote, useId } from "../paths";
import { Button } from "../ui/Button";
import { useNearView } from "../ui/hooks";
import { Empty, Failed, Loading } from "../ui/States";
import { Legend } from "../uses/Underlined";
import { ScrollKeeper } from "./ScrollKeeper";
import type { Speaker } from "./Snapshot";
import { Turn } from "./Turn";
import { type Place, useTurns } from "./useTurns";
import { useWords } from "./words";
import "./transcript.css";

const LOAD_AHEAD_PX = 1200;

type Props = { ownerId: string; user: Speaker | undefined; usually: "first" | "latest" };

/** Asks for more turns for as long as it is near the view. */
function Edge({ load, idle }: { load: () => unknown; idle: boolean }) {
  const edge = useRef<HTMLDivElement>(null);
  const near = useNearView(edge, LOAD_AHEAD_PX);
  useEffect(() => {
    if (near && idle) load();
  }, [near, idle, load]);
  return (
    <div ref={edge}>
      <Loading />
    </div>
  );
}

type TurnsProps = Omit<Props, "usually"> & {
  /** A new object for each request, even for the same turn. */
  wanted: Place;
  /** Called when the wanted turn is not in this window. */
  reopen: () => void;
};

function Turns({ ownerId, user, wanted, reopen }: TurnsProps) {
  const words = useWords();
  const [parameters] = useSearchParams();
  const [keeper] = useState(() => new ScrollKeeper());
  const [opening] = useState(wanted);
  const query = useTurns(ownerId, opening);
  const turns = useMemo(() => query.data?.pages.flatMap((page) => page?.nodes ?? []), [query.data]);
  const target = parameters.get("turn");
  const quote = parameters.get("quote");
  const highlight = useMemo(() => parseQuote(quote), [quote]);

  useLayoutEffect(() => {
    if (turns) keeper.rowsChanged(!query.hasNextPage);
  }, [keeper, turns, query.hasNextPage]);

  const loaded = turns !== undefined;
  useLayoutEffect(() => {
    if (wanted === "first") return;
    if (wanted === "latest") return loaded ? keeper.goToLatest() : undefined;
    const row = document.getElementById(wanted.turnId);
    if (!row) return wanted === opening ? undefined : reopen();
    keeper.goTo(row, row.querySelector("mark") ?? row, 0.3);
    row.focus({ preventScroll: true });
  }, [keeper, loaded, opening, wanted, reopen]);

  const latest = query.hasNextPage ? undefined : turns?.at(-1);
  useLiveUses(useId("agentId"), Boolean(latest?.manifest && !latest.usesMethod));

  const idle = !query.isFetching && !query.isError;
  return (
    <>
      {turns?.some(({ uses }) => uses.length) && <Legend />}
      <section ref={keeper.attach} className="scroller transcript" aria-label={words.transcript} tabIndex={0}>
        <div>
          {/* A new key for each page, or an edge would take its last sighting for a new one. */}
          {query.hasPreviousPage && (
            <Edge key={`before ${turns?.[0]?.id}`} load={query.fetchPreviousPage} idle={idle} />
          )}
          {query.isPending && <Loading />}
          {turns?.length === 0 && (
            <Empty icon={MessagesSquare} title={words.empty}>
              <p>{words.emptyHint}</p>
            </Empty>
          )}
          {turns?.map((turn) => (
            <Turn
              key={turn.id}
              turn={turn}
              user={user}
              targeted={turn.id === target}
              highlight={turn.id === target ? highlight : undefined}
            />
          ))}
          {query.hasNextPage && <Edge key={`after ${turns?.at(-1)?.id}`} load={query.fetchNextPage} idle={idle} />}
        </div>
        {query.error && (
          <div className="transcript-failure card">
            <Failed error={query.error} />
          </div>
        )}
      </section>
    </>
  );
}

/** A user's or a session's turns in time order. It opens at the turn in the address, if there is one. */
export function Transcript({ ownerId, user, usually }: Props) {
  const words = useWords();
  const location = useLocation();
  const turnId = useSearchParams()[0].get("turn");
  const goingBack = useNavigationType() === "POP";
  const [wanted, setWanted] = useState<Place>(turnId ? { turnId } : usually);
  const [windowNumber, reopen] = useReducer((count: number) => count + 1, 0);

  function openAt(end: Place) {
    setWanted(end);
    reopen();
  }

  // Following a link to a turn lands on it even if the address already names it.
  const [seen, setSeen] = useState({ key: location.key, turnId });
  if (seen.key !== location.key) {
    setSeen({ key: location.key, turnId });
    const asked = goingBack ? undefined : location.state;
    if (turnId && asked !== "staying" && (turnId !== seen.turnId || asked === "landing")) setWanted({ turnId });
  }

  return (
    <div className="transcript-frame">
      <Turns key={windowNumber} ownerId={ownerId} user={user} wanted={wanted} reopen={reopen} />
      <div className="jumps card">
        <Button icon={ArrowUpToLine} label={words.first} onClick={() => openAt("first")} />
        <Button icon={ArrowDownToLine} label={words.latest} onClick={() => openAt("latest")} />
      </div>
    </div>
  );
}
