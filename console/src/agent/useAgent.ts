import { AgentDocument, type AgentQuery } from "#operations";
import { useRead } from "../api/reading";
import { useId } from "../paths";

export type Agent = NonNullable<AgentQuery["agent"]>;

/** The agent in the address: undefined while it loads, and null if there is none. Its subscription keeps it fresh. */
export function useAgent(): Agent | null | undefined {
  return useRead(AgentDocument, { id: useId("agentId") }, { staleTime: 10_000 }).data?.agent;
}
