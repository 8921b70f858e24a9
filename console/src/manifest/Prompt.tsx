import { type CallFragment, PromptsDocument } from "#operations";
import { useRead } from "../api/reading";
import { CopyButton } from "../ui/Button";
import { Loaded } from "../ui/States";
import { useWords } from "./words";

type ChatMessage = { role: string; content: string; tool_calls?: unknown };

const asJson = (value: unknown) => JSON.stringify(value, null, 2);

function Block({ name, text }: { name: string; text: string }) {
  return (
    <div className="prompt-block">
      <code>{name}</code>
      <pre>{text}</pre>
    </div>
  );
}

export function Prompt({ call, turn }: { call: CallFragment; turn: { id: string } }) {
  const words = useWords();
  const query = useRead(PromptsDocument, { id: turn.id });
  const sent = query.data?.turn?.manifests.find(({ number }) => number === call.number);
  const messages = (sent?.messages ?? []) as ChatMessage[];
  return (
    <Loaded query={query}>
      {() => (
        <div className="prompt">
          {[...messages.entries()].map(([position, { role, content, tool_calls: calls }]) => (
            <Block key={position} name={role} text={[content, calls && asJson(calls)].filter(Boolean).join("\n")} />
          ))}
          {Boolean(sent?.tools) && <Block name="tools" text={asJson(sent?.tools)} />}
          <CopyButton text={asJson(messages)}>{words.copy}</CopyButton>
        </div>
      )}
    </Loaded>
  );
}
