import { Braces, EllipsisVertical, KeyRound, LayoutGrid, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { useRef, useState } from "react";
import { Link, NavLink, Outlet } from "react-router";
import { AgentNavigation } from "../agent/AgentNavigation";
import { useViewer } from "../keys/viewer";
import { useCommon } from "../language/common";
import { language } from "../language/language";
import { useId } from "../paths";
import { signOut } from "../sign-in/key";
import { createPreference } from "../store";
import { Asking } from "../ui/Asking";
import { Button } from "../ui/Button";
import { useDrafted } from "../ui/drafts";
import { Segmented } from "../ui/Fields";
import { Loaded } from "../ui/States";
import { Toasts } from "../ui/Toasts";
import { WrongKey } from "./DeadEnds";
import { useMenus } from "./useMenus";
import { useWords } from "./words";
import "./shell.css";

const theme = createPreference("theme", ["system", "light", "dark"], "system", (chosen) => {
  document.documentElement.dataset.theme = chosen;
});

function Preferences() {
  const words = useWords();
  return (
    <div className="preferences">
      <Segmented
        label={words.language}
        value={language.useValue()}
        onChange={language.set}
        options={[
          { value: "en", label: "EN" },
          { value: "es", label: "ES" },
        ]}
      />
      <Segmented
        label={words.theme}
        value={theme.useValue()}
        onChange={theme.set}
        options={[
          { value: "system", label: words.themes.system, icon: Monitor },
          { value: "light", label: words.themes.light, icon: Sun },
          { value: "dark", label: words.themes.dark, icon: Moon },
        ]}
      />
    </div>
  );
}

function SignOut() {
  const words = useWords();
  const { draftsGo } = useCommon();
  const drafted = useDrafted();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" className="destination" onClick={drafted ? () => setAsking(true) : signOut}>
        <LogOut aria-hidden />
        {words.signOut}
      </button>
      {asking && (
        <Asking
          title={words.signOut}
          loss={draftsGo}
          confirm={words.signOut}
          onConfirm={signOut}
          onCancel={() => setAsking(false)}
        />
      )}
    </>
  );
}

export function Shell() {
  const words = useWords();
  const agentId = useId("agentId");
  const viewer = useViewer();
  const role = viewer.data?.viewer.role;
  const admitted = role === "ADMIN" || role === "BUILDER";
  const main = useRef<HTMLElement>(null);
  const { pages, more } = useMenus();
  return (
    <div className="shell">
      <header className="sidebar">
        <Button className="skip" onClick={() => main.current?.focus()}>
          {words.skip}
        </Button>
        <Link className="logo" to="/">
          <img src="/favicon.svg" alt="" width="24" height="24" />
          Rastro
        </Link>
        <Button
          className="menu"
          icon={EllipsisVertical}
          label={words.menu}
          aria-expanded={more.open}
          onClick={more.toggle}
        />
        <nav aria-label={words.navigation}>
          <NavLink className="destination" to="/" end>
            <LayoutGrid aria-hidden />
            {useCommon().agents}
          </NavLink>
          {agentId && admitted && <AgentNavigation menu={pages} />}
        </nav>
        <div className={more.open ? "sidebar-foot open" : "sidebar-foot"}>
          {role === "ADMIN" && (
            <NavLink className="destination" to="/keys">
              <KeyRound aria-hidden />
              {words.adminKeys}
            </NavLink>
          )}
          <a className="destination" href="/graphql" target="_blank" rel="noreferrer">
            <Braces aria-hidden />
            GraphiQL
          </a>
          <SignOut />
          <Preferences />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {admitted ? (
          <Outlet />
        ) : (
          <div className="scroller">
            <Loaded query={viewer}>{(answer) => <WrongKey keyRole={answer.viewer.role} />}</Loaded>
          </div>
        )}
      </main>
      <Toasts />
    </div>
  );
}
