import { AgentFiguresDocument, UsersDocument } from "#operations";
import { Users as UsersIcon } from "lucide-react";
import { Link } from "react-router";
import { useList, useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { agentPath, useId, userPath } from "../paths";
import { SearchBox } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Figures, Page } from "../ui/Page";
import { Empty, Listed, NoMatch } from "../ui/States";
import { Avatar, nameOf } from "../ui/Text";
import { useAgent } from "./useAgent";
import { useWords } from "./words";

export function Users() {
  const { pages, users: words } = useWords();
  const common = useCommon();
  const format = useFormat();
  const id = useId("agentId");
  const [search, setSearch] = useParameter("search", { replace: true });
  const figures = useRead(AgentFiguresDocument, { id }).data?.agent;
  const users = useList(UsersDocument, { id, search }, (result) => result.agent?.users, {
    fromEnd: true,
    filtered: true,
  });
  const nobody = (
    <Empty icon={UsersIcon} title={words.empty}>
      <p>{words.emptyHint}</p>
      <div className="buttons">
        <Link className="button primary" to={agentPath(id, "connect")}>
          {words.connect}
        </Link>
        <Link className="button plain" to={agentPath(id, "import")}>
          {words.import}
        </Link>
      </div>
    </Empty>
  );
  return (
    <Page title={pages.conversations} lead={words.lead}>
      <Figures
        className="card"
        figures={[
          { label: common.users, value: figures?.users.totalCount },
          { label: words.turns, value: figures?.turnCount },
          { label: words.knowledge, value: figures?.deliveries.length },
          { label: words.toReview, value: useAgent()?.reviews.totalCount },
        ]}
      />
      <div className="toolbar">
        <SearchBox label={words.search} value={search ?? ""} onChange={setSearch} />
      </div>
      <div className="card">
        <Listed list={users} empty={search ? <NoMatch /> : nobody}>
          {(items) => (
            <table>
              <thead>
                <tr>
                  <th>{words.user}</th>
                  <th className="numeric wide-only">{words.sessions}</th>
                  <th className="numeric wide-only">{words.turns}</th>
                  <th className="numeric">{common.facts}</th>
                  <th className="numeric wide-only">{words.revenue}</th>
                  <th className="numeric">{words.lastActive}</th>
                </tr>
              </thead>
              <tbody>
                {items.map((user) => {
                  const facts = user.memoryCounts.find(({ kind }) => kind === "FACT");
                  return (
                    <tr key={user.id}>
                      <td className="filling">
                        <Link className="identity covering" to={userPath(id, user.id)}>
                          <Avatar name={nameOf(user)} />
                          <div>
                            <strong className="one-line">{nameOf(user)}</strong>
                            <span className="muted one-line">{user.email ?? (user.name && user.externalId)}</span>
                          </div>
                        </Link>
                      </td>
                      <td className="numeric wide-only">{format.number(user.sessionCount)}</td>
                      <td className="numeric wide-only">{format.number(user.turnCount)}</td>
                      <td className="numeric">{format.number(facts ? facts.active + facts.inactive : 0)}</td>
                      <td className="numeric wide-only">{user.revenue ? format.money(user.revenue) : "–"}</td>
                      <td className="numeric muted">{user.lastActiveAt ? format.ago(user.lastActiveAt) : "–"}</td>
                    </tr>
                  );
                })}
              </tbody>
            </table>
          )}
        </Listed>
      </div>
    </Page>
  );
}
