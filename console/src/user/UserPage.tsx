import { TranscriptDocument, UserDocument, type UserQuery } from "#operations";
import { ChevronDown, Clock3, Download, Landmark, MessageSquareText, PanelRight, Sparkles } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import { refresh } from "../api/client";
import { download } from "../api/download";
import { useLiveMemory, useLiveTurns } from "../api/live";
import { useRead } from "../api/reading";
import { EraseButton, Tombstone } from "../erasure/Marks";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { agentPath, useId, type UserTab } from "../paths";
import { NotFound } from "../shell/DeadEnds";
import { Transcript } from "../transcript/Transcript";
import { ActionButton } from "../ui/Button";
import { useParameter, useWide } from "../ui/hooks";
import { Crumbs, Figures, useTitle } from "../ui/Page";
import { Failed } from "../ui/States";
import { Avatar, nameOf } from "../ui/Text";
import { LongTermMemory } from "./LongTermMemory";
import { MemoryDrawer } from "./MemoryDrawer";
import { SessionMemory } from "./SessionMemory";
import { ShortTermMemory } from "./ShortTermMemory";
import { useWords } from "./words";
import "./user.css";
import "./panels.css";

type User = NonNullable<UserQuery["user"]>;

const TABS = [
  { name: "latest", tone: "teal", icon: Sparkles },
  { name: "session", tone: "violet", icon: MessageSquareText },
  { name: "short-term", tone: "amber", icon: Clock3 },
  { name: "long-term", tone: "cyan", icon: Landmark },
] as const;

function Head({ user }: { user: User | undefined }) {
  const words = useWords();
  const common = useCommon();
  const format = useFormat();
  const name = user ? nameOf(user) : common.loading;
  useTitle(name);
  return (
    <div className="reading-head user-head">
      <div>
        <Crumbs
          links={[
            { to: "/", label: common.agents },
            { to: agentPath(useId("agentId")), label: user?.agent.name },
          ]}
        />
        <div className="identity">
          {user && <Avatar name={name} />}
          <div>
            <h1 className="one-line">{name}</h1>
            <span className="muted one-line">{user?.email ?? user?.externalId ?? "\u00a0"}</span>
          </div>
        </div>
      </div>
      <Figures
        figures={[
          { label: words.sessions, value: user?.sessionCount },
          { label: words.turns, value: user?.turnCount },
          { label: words.revenue, value: user?.revenue ? format.money(user.revenue) : undefined },
        ]}
      />
      {user && (
        <div className="row-actions">
          <ActionButton
            icon={Download}
            label={words.exportData}
            action={() => download(`/users/${user.id}/data.jsonl`, `${user.id}.jsonl`)}
          />
          <EraseButton id={user.id} label={words.eraseUser} />
        </div>
      )}
    </div>
  );
}

function Tabs({ open, onOpen }: { open: string | null; onOpen: (tab: UserTab | "none") => void }) {
  const words = useWords();
  return (
    <nav className="memory-tabs" aria-label={words.tabsLabel}>
      {TABS.map(({ name, tone, icon: Icon }) => (
        <button
          key={name}
          type="button"
          className={tone}
          aria-label={words.tabs[name]}
          aria-expanded={open === name}
          onClick={() => onOpen(open === name ? "none" : name)}
        >
          <Icon aria-hidden />
          <span className="long">{words.tabs[name]}</span>
          <span className="short">{words.shortTabs[name]}</span>
          {name === "latest" ? <PanelRight aria-hidden /> : <ChevronDown aria-hidden className="chevron" />}
        </button>
      ))}
    </nav>
  );
}

/** A job may be any user's. Their last session tells whether one has post-processed it. */
function useLivePostProcessing(user: User | undefined): void {
  const mark = user && JSON.stringify(user.sessions);
  const seen = useRef(mark);
  useEffect(() => {
    if (seen.current && seen.current !== mark) void refresh([TranscriptDocument]);
    seen.current = mark;
  }, [mark]);
}

function UserMemory({ id }: { id: string }) {
  const words = useWords();
  const agentId = useId("agentId");
  const wide = useWide();
  const query = useRead(UserDocument, { id });
  const user = query.data?.user ?? undefined;
  const [chosen, setTab] = useParameter("tab");
  const tab = chosen ?? (wide ? "latest" : null);
  const externalId = user?.externalId;
  const speaker = useMemo(() => (externalId === undefined ? undefined : { id, externalId }), [id, externalId]);
  useLiveMemory(id);
  useLiveTurns(id);
  useLivePostProcessing(user);

  if (query.data && user?.agent.id !== agentId) return <NotFound />;
  const erasure = user?.erasure ?? user?.unfinishedErasure;
  if (erasure) return <Tombstone id={id} kind="User" erasure={erasure} />;
  if (query.error && !user) {
    return (
      <div className="scroller">
        <Failed error={query.error} />
      </div>
    );
  }
  const panel = TABS.find(({ name }) => name === tab && name !== "latest");
  return (
    <>
      <div className="reading">
        <Head user={user} />
        <Tabs open={tab} onOpen={setTab} />
        {panel && (
          <section key={panel.name} className={`tab-panel ${panel.tone}`} aria-label={words.tabs[panel.name]}>
            {panel.name === "session" && <SessionMemory userId={id} />}
            {panel.name === "short-term" && <ShortTermMemory userId={id} counts={user?.memoryCounts ?? []} />}
            {panel.name === "long-term" && <LongTermMemory userId={id} />}
          </section>
        )}
        <Transcript ownerId={id} user={speaker} usually="latest" />
      </div>
      {tab === "latest" && (
        <MemoryDrawer userId={id} externalId={externalId} docked={wide} onClose={() => setTab("none")} />
      )}
    </>
  );
}

export function UserPage() {
  const id = useId("userId");
  return <UserMemory key={id} id={id} />;
}
