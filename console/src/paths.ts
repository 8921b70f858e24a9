/** Where things are in the console. */
import type { QuoteFragment, TurnPlaceFragment } from "#operations";
import { useParams } from "react-router";

export type UserTab = "latest" | "session" | "short-term" | "long-term";
export type Highlight = { messageId: string; start: number; end: number };

export function useId(name: "agentId" | "userId" | "sessionId" | "memoryId"): string {
  return useParams()[name] ?? "";
}

export function agentPath(agentId: string, page = "conversations"): string {
  return `/agents/${agentId}/${page}`;
}

export function userPath(agentId: string, userId: string, search: { tab?: UserTab; session?: string } = {}): string {
  const query = new URLSearchParams(search).toString();
  return agentPath(agentId, `conversations/${userId}/memory`) + (query && `?${query}`);
}

export function tracePath(agentId: string, memoryId: string): string {
  return agentPath(agentId, `trace/${memoryId}`);
}

export function usingRepliesPath(agentId: string, itemId: string): string {
  return agentPath(agentId, `search?in=ASSISTANT&used=${itemId}`);
}

/** A user's transcript has only their own live sessions. Any other has a page of its own. */
export function transcriptPath(agentId: string, session: TurnPlaceFragment["session"]): string {
  return session.user && session.mode === "LIVE" && !session.deletedAt
    ? userPath(agentId, session.user.id)
    : agentPath(agentId, `sessions/${session.id}`);
}

export type Stretch = Pick<QuoteFragment, "message" | "start" | "end">;

export function quoteParameter({ message, start, end }: Stretch): string {
  return `${message.id}.${start}.${end}`;
}

export function parseQuote(parameter: string | null): Highlight | undefined {
  const [, messageId, start, end] = /^(\w+)\.(\d+)\.(\d+)$/.exec(parameter ?? "") ?? [];
  return messageId ? { messageId, start: Number(start), end: Number(end) } : undefined;
}
