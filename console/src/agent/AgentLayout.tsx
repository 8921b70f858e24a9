import { Outlet } from "react-router";
import { useLiveJobs, useLiveMemory } from "../api/live";
import { Chat } from "../chat/Chat";
import { SentPopup } from "../manifest/SentPopup";
import { useId } from "../paths";
import { NotFound } from "../shell/DeadEnds";
import { useAgent } from "./useAgent";
import "./agent.css";

export function AgentLayout() {
  const agentId = useId("agentId");
  const agent = useAgent();
  useLiveMemory(agentId);
  useLiveJobs(agentId);
  if (agent === null) return <NotFound />;
  return (
    <>
      <Outlet key={agentId} />
      {agent && <Chat key={agent.id} agent={agent} />}
      <SentPopup />
    </>
  );
}
