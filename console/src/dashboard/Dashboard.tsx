import { AgentsDocument, type AgentsQuery, CreateAgentDocument } from "#operations";
import { useMutation } from "@tanstack/react-query";
import { Bot, Plus } from "lucide-react";
import type { SubmitEvent } from "react";
import { Link, useNavigate } from "react-router";
import { BasicFields } from "../agent/Settings";
import { useSettings } from "../agent/useSettings";
import { change } from "../api/client";
import { useList } from "../api/reading";
import { useIsAdmin } from "../keys/viewer";
import { useCommon } from "../language/common";
import { agentPath } from "../paths";
import { Button } from "../ui/Button";
import { useParameter } from "../ui/hooks";
import { Figures, Page } from "../ui/Page";
import { Sheet } from "../ui/Sheet";
import { Empty, Listed, Refused } from "../ui/States";
import { Avatar, Pill } from "../ui/Text";
import { useWords } from "./words";
import "./dashboard.css";

function AgentCard({ agent }: { agent: AgentsQuery["agents"]["nodes"][number] }) {
  const words = useWords();
  return (
    <li className="card agent-card">
      <div className="identity">
        <Avatar name={agent.name} />
        <div>
          <h2 className="one-line">
            <Link className="covering" to={agentPath(agent.id)}>
              {agent.name}
            </Link>
          </h2>
          <span className="meta one-line">{agent.chatModel ?? words.noModel}</span>
        </div>
        {agent.typeLabel && <Pill>{agent.typeLabel}</Pill>}
      </div>
      <p>{agent.instructions.slice(0, 300) || words.noInstructions}</p>
      <Figures
        figures={[
          { label: useCommon().users, value: agent.users.totalCount },
          { label: words.turns, value: agent.turnCount },
          { label: words.failedJobs, value: agent.failedJobCount, alarming: agent.failedJobCount > 0 },
        ]}
      />
    </li>
  );
}

function NewAgent({ onClose }: { onClose: () => void }) {
  const words = useWords();
  const navigate = useNavigate();
  const form = useSettings();
  const { mutate, error, isPending } = useMutation({
    mutationFn: () =>
      change(CreateAgentDocument, {
        input: { ...form.input, name: form.textOf("name"), instructions: form.textOf("instructions") },
      }),
    async onSuccess({ agent }) {
      form.discard();
      if (agent) await navigate(agentPath(agent.id, "memory"), { replace: true });
    },
  });

  function cancel() {
    form.discard();
    onClose();
  }

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!isPending) mutate();
  }

  return (
    <Sheet title={words.create} onClose={onClose}>
      <form className="scroller padded stack" onSubmit={submit}>
        <BasicFields field={form.field} />
        <Refused error={error} />
        <div className="buttons">
          <Button look="quiet" onClick={cancel}>
            {useCommon().cancel}
          </Button>
          <Button look="primary" type="submit" busy={isPending}>
            {words.submit}
          </Button>
        </div>
      </form>
    </Sheet>
  );
}

export function Dashboard() {
  const words = useWords();
  const [creating, setCreating] = useParameter("new");
  // No subscription covers every agent, so this one view asks again.
  const agents = useList(AgentsDocument, {}, (result) => result.agents, { refetchInterval: 10_000 });
  const isAdmin = useIsAdmin();
  const create = isAdmin && (
    <Button look="primary" icon={Plus} onClick={() => setCreating("agent")}>
      {words.create}
    </Button>
  );
  const firstSteps = (
    <div className="card">
      <Empty icon={Bot} title={words.empty}>
        <ol className="first-steps">
          {words.steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
        {create}
        <p>
          {words.demo} <code>rastro demo</code>
        </p>
      </Empty>
    </div>
  );
  return (
    <Page title={useCommon().agents} lead={words.lead} actions={agents.total > 0 && create}>
      <Listed list={agents} empty={firstSteps}>
        {(items) => (
          <ul className="agent-cards">
            {items.map((agent) => (
              <AgentCard key={agent.id} agent={agent} />
            ))}
          </ul>
        )}
      </Listed>
      {creating && isAdmin && <NewAgent onClose={() => setCreating(null)} />}
    </Page>
  );
}
