import {
  Activity,
  BookOpen,
  CircleHelp,
  Coins,
  Eraser,
  KeyRound,
  ListChecks,
  type LucideIcon,
  NotebookPen,
  Plug,
  Search as SearchIcon,
  Settings as SettingsIcon,
  ShieldAlert,
  Upload,
  Users as UsersIcon,
} from "lucide-react";
import type { ComponentType } from "react";
import { Connect } from "../connect/Connect";
import { Cost } from "../cost/Cost";
import { Doubts } from "../doubts/Doubts";
import { Erasures } from "../erasure/Erasures";
import { Health } from "../health/Health";
import { ImportPage } from "../import/ImportPage";
import { AgentKeys } from "../keys/Keys";
import { NotesPage } from "../notes/NotesPage";
import { Search } from "../search/Search";
import type { Tone } from "../ui/Text";
import { Jobs } from "./Jobs";
import { Knowledge } from "./Knowledge";
import { Reviews } from "./Reviews";
import { Settings } from "./Settings";
import type { Agent } from "./useAgent";
import { Users } from "./Users";
import type { useWords } from "./words";

export const GROUPS = ["explore", "watch", "manage"] as const;

export type AgentPage = {
  /** Its segment of the address, and the key of its name. */
  path: keyof ReturnType<typeof useWords>["pages"];
  group: (typeof GROUPS)[number];
  icon: LucideIcon;
  Component: ComponentType;
  /** What there needs a builder's attention. */
  badge?: { tone: Tone; count: (agent: Agent) => number };
};

/** An agent's pages. The routes and the navigation are both made from this list. */
export const AGENT_PAGES: AgentPage[] = [
  { path: "conversations", group: "explore", icon: UsersIcon, Component: Users },
  { path: "search", group: "explore", icon: SearchIcon, Component: Search },
  { path: "memory", group: "explore", icon: BookOpen, Component: Knowledge },
  { path: "notes", group: "explore", icon: NotebookPen, Component: NotesPage },
  {
    path: "review",
    group: "watch",
    icon: ShieldAlert,
    Component: Reviews,
    badge: { tone: "amber", count: (agent) => agent.reviews.totalCount },
  },
  { path: "doubts", group: "watch", icon: CircleHelp, Component: Doubts },
  { path: "health", group: "watch", icon: Activity, Component: Health },
  { path: "cost", group: "watch", icon: Coins, Component: Cost },
  { path: "connect", group: "manage", icon: Plug, Component: Connect },
  { path: "import", group: "manage", icon: Upload, Component: ImportPage },
  {
    path: "jobs",
    group: "manage",
    icon: ListChecks,
    Component: Jobs,
    badge: { tone: "red", count: (agent) => agent.failedJobCount },
  },
  { path: "erasures", group: "manage", icon: Eraser, Component: Erasures },
  { path: "keys", group: "manage", icon: KeyRound, Component: AgentKeys },
  { path: "settings", group: "manage", icon: SettingsIcon, Component: Settings },
];
