import { Outlet } from "react-router";
import { useLiveJobs, useLiveMemory } from "../api/live";
import { Chat } from "../chat/Chat";
import { ErasureDialog } from "../erasure/ErasureDialog";
import { Tombstone } from "../erasure/Marks";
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
      {agent?.erasure ? <Tombstone id={agentId} kind="Agent" erasure={agent.erasure} /> : <Outlet key={agentId} />}
      {agent && !agent.erasure && <Chat key={agent.id} agent={agent} />}
      <SentPopup />
      <ErasureDialog />
    </>
  );
}
