import { ChevronDown } from "lucide-react";
import { NavLink, useLocation } from "react-router";
import { ChatButton } from "../chat/Chat";
import { agentPath, useId } from "../paths";
import type { Menu } from "../shell/useMenus";
import { Avatar, Pill } from "../ui/Text";
import { AGENT_PAGES, type AgentPage, GROUPS } from "./pages";
import { useAgent } from "./useAgent";
import { useWords } from "./words";

function Destination({ page: { path, icon: Icon, badge } }: { page: AgentPage }) {
  const agent = useAgent();
  return (
    <NavLink className="destination" to={agentPath(useId("agentId"), path)}>
      <Icon aria-hidden />
      {useWords().pages[path]}
      {agent && badge && badge.count(agent) > 0 && <Pill tone={badge.tone}>{badge.count(agent)}</Pill>}
    </NavLink>
  );
}

/** On a narrow screen the groups fold behind a button that names the current page. */
export function AgentNavigation({ menu: { open, toggle } }: { menu: Menu }) {
  const words = useWords();
  const agentId = useId("agentId");
  const agent = useAgent();
  const { pathname } = useLocation();
  if (agent === null || agent?.erasure) return null;
  const current = AGENT_PAGES.find(({ path }) => pathname.startsWith(agentPath(agentId, path)));
  const waiting = agent && AGENT_PAGES.some(({ badge }) => badge?.count(agent));
  return (
    <>
      <div className="current-agent" title={agent?.name}>
        {agent && <Avatar name={agent.name} />}
        <strong className="one-line">{agent?.name}</strong>
      </div>
      <button type="button" className="destination pages-button" aria-expanded={open} onClick={toggle}>
        {current && <span className="unseen">{words.allPages}: </span>}
        {current ? words.pages[current.path] : words.allPages}
        <ChevronDown aria-hidden />
        {waiting && <span className="attention" aria-hidden />}
      </button>
      <div className={open ? "page-groups open" : "page-groups"}>
        {GROUPS.map((group) => (
          <section key={group} aria-label={words.groups[group]}>
            <p aria-hidden>{words.groups[group]}</p>
            {AGENT_PAGES.filter((page) => page.group === group).map((page) => (
              <Destination key={page.path} page={page} />
            ))}
          </section>
        ))}
      </div>
      <ChatButton />
    </>
  );
}
