import { ChatExchangeDocument, ChatUserDocument } from "#operations";
import { ArrowUp, FlaskConical, GraduationCap, MessageSquare, RotateCcw } from "lucide-react";
import { type KeyboardEvent, type SubmitEvent, useState } from "react";
import { Link, useLocation, useMatches } from "react-router";
import type { Agent } from "../agent/useAgent";
import { useRead } from "../api/reading";
import { useVocabulary } from "../language/vocabulary";
import { SentButton } from "../manifest/SentButton";
import { Learnings } from "../memory/Links";
import { useWords as useMemoryWords } from "../memory/words";
import { agentPath, useId } from "../paths";
import { createPreference, createStore } from "../store";
import { ActionButton, Button } from "../ui/Button";
import { Segmented } from "../ui/Fields";
import { useWide } from "../ui/hooks";
import { SidePanel } from "../ui/Sheet";
import { Empty, Loaded, Refused } from "../ui/States";
import { nameOf } from "../ui/Text";
import { NoModel } from "./NoModel";
import { type Conversation, type Exchange, type Mode, useConversation } from "./useConversation";
import { useWords } from "./words";
import "./chat.css";

const MODES: Mode[] = ["TRAINING", "TEST"];

const besideThePage = createPreference("chat", ["shown", "hidden"], "shown");
/** The page that it was opened over. Following a link out of the chat so closes it. */
const overThePage = createStore<string | null>(null);

/** It stands beside pages that leave it room, and opens over the others. */
function usePanel() {
  const roomy = useMatches().some(({ handle }) => handle instanceof Object && "docksChat" in handle);
  const docked = useWide() && roomy;
  const beside = besideThePage.useValue() === "shown";
  const { pathname } = useLocation();
  const over = overThePage.useValue() === pathname;
  const setOpen = (open: boolean) =>
    docked ? besideThePage.set(open ? "shown" : "hidden") : overThePage.set(open ? pathname : null);
  return { docked, open: docked ? beside : over, setOpen };
}

export function ChatButton() {
  const { open, setOpen } = usePanel();
  return (
    <Button className="chat-button" icon={MessageSquare} aria-expanded={open} onClick={() => setOpen(!open)}>
      <span className="one-line">{useWords().title}</span>
    </Button>
  );
}

/** A finished turn as it reads now, given its id, or the exchange that is arriving. */
function Said({ said, asUser }: { said: string | Exchange; asUser: boolean }) {
  const words = useWords();
  const { outcomes } = useMemoryWords();
  const agentId = useId("agentId");
  const [id, arriving] = typeof said === "string" ? [said, undefined] : ["", said];
  const query = useRead(ChatExchangeDocument, { id }, { enabled: !arriving });
  const turn = query.data?.turn;
  if (!arriving && !turn)
    return (
      <li>
        <Loaded query={query}>{() => null}</Loaded>
      </li>
    );
  const { message, reply } = arriving ?? { message: turn?.userMessage?.text, reply: turn?.reply?.text };
  const stored = turn?.learnings.map(({ revision }) => revision.text) ?? [];
  const held = turn?.claims.filter(({ outcome, text }) => outcome === "HELD" && !stored.includes(text)) ?? [];
  return (
    <li>
      <p className="bubble from-user prose" dir="auto">
        {message}
      </p>
      {reply ? (
        <p className="bubble from-agent prose" dir="auto">
          {reply}
        </p>
      ) : (
        arriving && <output className="bubble from-agent thinking" aria-label={words.thinking} />
      )}
      {turn && <Learnings saved={words.saved} learnings={turn.learnings} />}
      {held.length > 0 && (
        <div className="extracted meta">
          {outcomes.HELD}
          {held.map(({ id: claimId, text }) => (
            <Link key={claimId} className="pill amber" to={agentPath(agentId, "review")} title={text}>
              {text}
            </Link>
          ))}
        </div>
      )}
      {turn?.manifest && <SentButton turnId={turn.id} counts={asUser ? turn.manifest : undefined} />}
    </li>
  );
}

function Composer({ conversation }: { conversation: Conversation }) {
  const words = useWords();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void conversation.send();
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void conversation.send();
  }

  return (
    <form className="composer" onSubmit={submit}>
      <Refused error={conversation.failed?.error} />
      <textarea
        aria-label={words.message}
        placeholder={words.message}
        value={conversation.draft}
        onChange={(event) => conversation.setDraft(event.target.value)}
        onKeyDown={sendOnEnter}
      />
      <Button type="submit" look="primary" icon={ArrowUp} label={words.send} busy={Boolean(conversation.arriving)} />
    </form>
  );
}

export function Chat({ agent }: { agent: Agent }) {
  const words = useWords();
  const vocabulary = useVocabulary();
  const { docked, open, setOpen } = usePanel();
  const userId = useId("userId");
  const [chosen, setChosen] = useState<Mode>();
  const mode = chosen ?? (userId ? "TEST" : "TRAINING");
  // On a user's page, a test reads that user's memory.
  const asUser = mode === "TEST" && userId !== "";
  const visiting = useRead(ChatUserDocument, { id: userId }, { enabled: open && asUser });
  const user = asUser ? visiting.data?.user : undefined;
  const conversation = useConversation(agent.id, mode, user?.externalId);
  const said = [...conversation.turnIds, ...(conversation.arriving ? [conversation.arriving] : [])];

  if (!open) return null;
  return (
    <SidePanel
      docked={docked}
      title={words.title}
      subtitle={agent.chatModel ?? agent.name}
      onClose={() => setOpen(false)}
    >
      <div className="toolbar chat-modes">
        <Segmented
          label={words.mode}
          value={mode}
          onChange={setChosen}
          options={MODES.map((value) => ({ value, label: vocabulary.mode[value] }))}
        />
        <ActionButton
          look="quiet"
          icon={RotateCcw}
          disabled={!conversation.sessionId || Boolean(conversation.arriving)}
          action={conversation.reset}
        >
          {words.reset}
        </ActionButton>
      </div>
      <div className={said.length ? "scroller chat-log" : "scroller chat-intro"} role="log">
        {said.length > 0 && (
          <ol>
            {[...said.entries()].map(([position, each]) => (
              <Said key={position} said={each} asUser={asUser} />
            ))}
          </ol>
        )}
        {!agent.chatModel && <NoModel agentId={agent.id} />}
        {agent.chatModel && said.length === 0 && (
          <Empty
            icon={mode === "TEST" ? FlaskConical : GraduationCap}
            title={user ? words.askAs(nameOf(user)) : words.intro[mode]}
          >
            <p>{words.hint[mode]}</p>
          </Empty>
        )}
      </div>
      {agent.chatModel && (!asUser || user) && <Composer conversation={conversation} />}
    </SidePanel>
  );
}
