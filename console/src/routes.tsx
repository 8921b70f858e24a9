import { Navigate, type RouteObject } from "react-router";
import { AgentLayout } from "./agent/AgentLayout";
import { AGENT_PAGES } from "./agent/pages";
import { Dashboard } from "./dashboard/Dashboard";
import { AdminKeys } from "./keys/Keys";
import { Crashed, NotFound } from "./shell/DeadEnds";
import { Shell } from "./shell/Shell";
import { SessionPage } from "./transcript/SessionPage";
import { Loading } from "./ui/States";
import { UserPage } from "./user/UserPage";

/** A new first segment also needs its line in graph_api/pages.py, or a reload will not find it. */
export const routes: RouteObject[] = [
  {
    Component: Shell,
    HydrateFallback: Loading,
    ErrorBoundary: Crashed,
    children: [
      { index: true, Component: Dashboard },
      { path: "keys", Component: AdminKeys },
      { path: "agents", element: <Navigate to="/" replace /> },
      {
        path: "agents/:agentId",
        Component: AgentLayout,
        children: [
          { index: true, element: <Navigate to="conversations" replace /> },
          ...AGENT_PAGES.map(({ path, Component }) => ({ path, Component, handle: { docksChat: true } })),
          { path: "conversations/:userId", element: <Navigate to="memory" replace /> },
          { path: "conversations/:userId/memory", Component: UserPage },
          { path: "sessions/:sessionId", Component: SessionPage },
          {
            path: "trace/:memoryId",
            lazy: { Component: async () => (await import("./trace/TracePage")).TracePage },
          },
        ],
      },
      { path: "*", Component: NotFound },
    ],
  },
];
