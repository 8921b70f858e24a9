import {
  ChatExchangeDocument,
  type ChatTurnFragment,
  EndChatDocument,
  SayDocument,
  StartChatDocument,
} from "#operations";
import { useState } from "react";
import { change, hasCode, refresh, request, stream, throwIfRefused } from "../api/client";
import { prime } from "../api/reading";
import { useDraft } from "../ui/drafts";

export type Mode = "TRAINING" | "TEST";
export type Exchange = { message: string; reply: string };

type State = {
  sessionId?: string;
  /** The finished turns. Their words are read from the API, so that an erasure reaches them. */
  turnIds: string[];
  /** The exchange whose reply is still arriving. */
  arriving?: Exchange;
  /** The last message, if it failed. Sending it again retries that turn, and so teaches nothing twice. */
  failed?: { message: string; idempotencyKey: string; error: unknown };
};

const FRESH: State = { turnIds: [] };

export type Conversation = ReturnType<typeof useConversation>;

/** Keeps one conversation for each mode and user, and returns the one that is asked for. */
export function useConversation(agentId: string, mode: Mode, userExternalId: string | undefined) {
  const [states, setStates] = useState<Record<string, State>>({});
  const name = `${mode} ${userExternalId ?? ""}`;
  const [draft = "", setDraft] = useDraft<string>(`${agentId} chat ${name}`);
  const state = states[name] ?? FRESH;
  const update = (changes: (before: State) => Partial<State>) =>
    setStates((all) => ({ ...all, [name]: { ...(all[name] ?? FRESH), ...changes(all[name] ?? FRESH) } }));

  async function sessionId(): Promise<string> {
    if (state.sessionId) return state.sessionId;
    const { result } = await request(StartChatDocument, { input: { agentId, mode, userExternalId } });
    throwIfRefused(result);
    update(() => ({ sessionId: result.session?.id }));
    return result.session?.id ?? "";
  }

  async function send(): Promise<void> {
    const message = draft.trim();
    if (!message || state.arriving) return;
    const idempotencyKey = state.failed?.message === message ? state.failed.idempotencyKey : String(Date.now());
    let reply = "";
    setDraft(undefined);
    update(() => ({ arriving: { message, reply }, failed: undefined }));
    try {
      const input = { sessionId: await sessionId(), message, idempotencyKey };
      let turn: ChatTurnFragment | null | undefined;
      for await (const { chat } of stream(SayDocument, { input })) {
        throwIfRefused(chat);
        reply += chat.delta ?? "";
        turn = chat.turn;
        update(() => ({ arriving: { message, reply } }));
      }
      if (!turn) throw new Error("The reply was cut short.");
      const { id } = turn;
      prime(ChatExchangeDocument, { id }, { turn });
      update(({ turnIds }) => ({ arriving: undefined, turnIds: [...turnIds, id] }));
    } catch (error) {
      setDraft((since) => [message, since].filter(Boolean).join("\n"));
      update((before) => ({
        arriving: undefined,
        failed: { message, idempotencyKey, error },
        // The session has ended for being idle, so the next message starts another.
        sessionId: hasCode(error, "CONFLICT") ? undefined : before.sessionId,
      }));
    }
    await refresh();
  }

  async function reset(): Promise<void> {
    setStates((all) => ({ ...all, [name]: FRESH }));
    if (state.sessionId) await change(EndChatDocument, { id: state.sessionId });
  }

  return { ...state, draft, send, reset, setDraft: (typed: string) => setDraft(typed || undefined) };
}
