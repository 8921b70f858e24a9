import { CreateKeyDocument, LatestTurnDocument } from "#operations";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useAgent } from "../agent/useAgent";
import { change } from "../api/client";
import { useRead } from "../api/reading";
import { Learnings } from "../memory/Links";
import { agentPath, useId } from "../paths";
import { Exchange } from "../transcript/Exchange";
import { ActionButton, Button, CopyButton } from "../ui/Button";
import { useDraft } from "../ui/drafts";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Loaded } from "../ui/States";
import { SNIPPETS } from "./snippets";
import { useWords } from "./words";
import "./connect.css";

const WAYS = Object.keys(SNIPPETS) as (keyof typeof SNIPPETS)[];
const POLL_MS = 2000;

function Step({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="card padded stack connect-step">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Code({ secret }: { secret: string }) {
  const words = useWords();
  const agentId = useId("agentId");
  const agent = useAgent();
  const [chosen, setWay] = useParameter("with", { replace: true });
  const way = WAYS.find((each) => each === chosen) ?? "openai";
  const { write, needsAModel } = SNIPPETS[way];
  const code = write({ url: location.origin, agentId, key: secret });
  return (
    <>
      <div className="toolbar">
        <Segmented
          label={words.program}
          value={way}
          onChange={setWay}
          options={WAYS.map((value) => ({ value, label: words.ways[value] }))}
        />
        <CopyButton text={code}>{words.copy}</CopyButton>
      </div>
      <p className="muted">{words.hints[way]}</p>
      {needsAModel && agent && !agent.chatModel && (
        <p className="notice amber">
          {words.needsAModel}{" "}
          <Link className="link" to={agentPath(agentId, "settings")}>
            {words.openSettings}
          </Link>
        </p>
      )}
      <pre>{code}</pre>
    </>
  );
}

function LatestTurn() {
  const words = useWords();
  const query = useRead(LatestTurnDocument, { id: useId("agentId") }, { refetchInterval: POLL_MS });
  const item = query.data?.agent?.search.nodes[0]?.item;
  const turn = item?.__typename === "Message" ? item.turn : undefined;
  return (
    <Loaded query={query}>
      {() => (
        <div className="stack" aria-live="polite">
          {turn ? <Exchange turn={turn} /> : <p className="muted">{words.waiting}</p>}
          <Learnings saved={words.learned} learnings={turn?.learnings ?? []} />
        </div>
      )}
    </Loaded>
  );
}

export function Connect() {
  const words = useWords();
  const agentId = useId("agentId");
  const [secret, setSecret] = useDraft<string | null>(`${agentId} secret`);

  async function makeKey() {
    setSecret((await change(CreateKeyDocument, { input: { agentId, role: "RUNTIME", name: words.keyName } })).secret);
  }

  return (
    <Page title={words.title} lead={words.lead}>
      <Step title={words.steps.key}>
        <p className="muted">{words.keyHint}</p>
        {secret ? (
          <div className="toolbar">
            <output className="notice amber">{words.shownOnce}</output>
            <Button onClick={() => setSecret(undefined)}>{words.done}</Button>
          </div>
        ) : (
          <ActionButton look="primary" icon={KeyRound} action={makeKey}>
            {words.makeKey}
          </ActionButton>
        )}
      </Step>
      <Step title={words.steps.code}>
        <Code secret={secret ?? "YOUR_KEY"} />
      </Step>
      <Step title={words.steps.turn}>
        <LatestTurn />
      </Step>
    </Page>
  );
}
