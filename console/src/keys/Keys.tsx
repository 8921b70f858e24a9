import { Plus } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { useId } from "../paths";
import { NotFound } from "../shell/DeadEnds";
import { Button } from "../ui/Button";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Page } from "../ui/Page";
import { KeyList } from "./KeyList";
import { NewKey } from "./NewKey";
import { useIsAdmin } from "./viewer";
import { useWords } from "./words";
import "./keys.css";

const VIEWS = ["keys", "tokens"] as const;

function NewKeyButton(details: Omit<ComponentProps<typeof NewKey>, "onClose">) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="primary" icon={Plus} onClick={() => setOpen(true)}>
        {useWords().create}
      </Button>
      {open && <NewKey {...details} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Tokens are listed apart, since a site makes one for each visitor. */
export function AgentKeys() {
  const words = useWords();
  const agentId = useId("agentId");
  const [shown, setShown] = useParameter("show", { replace: true });
  const view = VIEWS.find((each) => each === shown) ?? "keys";
  const create = (
    <NewKeyButton
      agentId={agentId}
      roles={["RUNTIME", "BUILDER", "END_USER"]}
      suggested={view === "tokens" ? "END_USER" : "RUNTIME"}
      onMade={(role) => setShown(role === "END_USER" ? "tokens" : null)}
    />
  );
  return (
    <Page title={words.views.keys} lead={words.lead} actions={create}>
      <div className="toolbar">
        <Segmented
          label={words.show}
          value={view}
          onChange={setShown}
          options={VIEWS.map((value) => ({ value, label: words.views[value] }))}
        />
      </div>
      <KeyList
        agentId={agentId}
        roles={view === "keys" ? ["BUILDER", "RUNTIME"] : ["END_USER"]}
        emptyHint={words.emptyHints[view]}
      />
    </Page>
  );
}

export function AdminKeys() {
  const words = useWords();
  if (!useIsAdmin()) return <NotFound />;
  return (
    <Page title={words.adminKeys} lead={words.adminLead} actions={<NewKeyButton roles={["ADMIN"]} />}>
      <KeyList roles={["ADMIN"]} emptyHint={words.emptyHints.admin} />
    </Page>
  );
}
