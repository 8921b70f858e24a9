import {
  Activity,
  BookOpen,
  Eraser,
  KeyRound,
  ListChecks,
  type LucideIcon,
  Settings as SettingsIcon,
  ShieldAlert,
  Users as UsersIcon,
} from "lucide-react";
import type { ComponentType } from "react";
import { Erasures } from "../erasure/Erasures";
import { Health } from "../health/Health";
import { AgentKeys } from "../keys/Keys";
import type { Tone } from "../ui/Text";
import { Jobs } from "./Jobs";
import { Knowledge } from "./Knowledge";
import { Reviews } from "./Reviews";
import { Settings } from "./Settings";
import type { Agent } from "./useAgent";
import { Users } from "./Users";
import type { useWords } from "./words";

type AgentPage = {
  /** Its segment of the address, and the key of its name. */
  path: keyof ReturnType<typeof useWords>["pages"];
  icon: LucideIcon;
  Component: ComponentType;
  /** What there needs a builder's attention. */
  badge?: { tone: Tone; count: (agent: Agent) => number };
};

/** An agent's pages. The routes and the navigation are both made from this list. */
export const AGENT_PAGES: AgentPage[] = [
  { path: "conversations", icon: UsersIcon, Component: Users },
  { path: "memory", icon: BookOpen, Component: Knowledge },
  {
    path: "review",
    icon: ShieldAlert,
    Component: Reviews,
    badge: { tone: "amber", count: (agent) => agent.reviews.totalCount },
  },
  { path: "health", icon: Activity, Component: Health },
  { path: "jobs", icon: ListChecks, Component: Jobs, badge: { tone: "red", count: (agent) => agent.failedJobCount } },
  { path: "erasures", icon: Eraser, Component: Erasures },
  { path: "keys", icon: KeyRound, Component: AgentKeys },
  { path: "settings", icon: SettingsIcon, Component: Settings },
];
