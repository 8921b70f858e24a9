import { NavLink } from "react-router";
import { ChatButton } from "../chat/Chat";
import { agentPath, useId } from "../paths";
import { Avatar, Pill } from "../ui/Text";
import { AGENT_PAGES } from "./pages";
import { useAgent } from "./useAgent";
import { useWords } from "./words";

export function AgentNavigation() {
  const words = useWords();
  const agentId = useId("agentId");
  const agent = useAgent();
  if (agent === null || agent?.erasure) return null;
  return (
    <>
      <div className="current-agent" title={agent?.name}>
        {agent && <Avatar name={agent.name} />}
        <strong className="one-line">{agent?.name}</strong>
      </div>
      {AGENT_PAGES.map(({ path, icon: Icon, badge }) => (
        <NavLink key={path} className="destination" to={agentPath(agentId, path)}>
          <Icon aria-hidden />
          <span className="name">{words.pages[path]}</span>
          {agent && badge && badge.count(agent) > 0 && <Pill tone={badge.tone}>{badge.count(agent)}</Pill>}
        </NavLink>
      ))}
      <ChatButton />
    </>
  );
}
