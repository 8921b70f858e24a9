import { FindPastUsesDocument } from "#operations";
import { type Agent, type Form, OFF, ON } from "../agent/useSettings";
import { change } from "../api/client";
import { ActionButton } from "../ui/Button";
import { toast } from "../ui/Toasts";
import { useWords } from "./words";

/** A part of the settings form. */
export function UsesSetting({ agent, form }: { agent: Agent; form: Form }) {
  const words = useWords().setting;

  async function findPast() {
    await change(FindPastUsesDocument, { id: agent.id });
    toast({ text: words.queued });
  }

  return (
    <section className="card padded stack">
      <div className="toolbar">
        <h2>{words.title}</h2>
        {agent.findsUses && <ActionButton action={findPast}>{words.past}</ActionButton>}
      </div>
      <div className="field">
        <label className="check">
          <input
            type="checkbox"
            checked={form.textOf("findsUses") === ON}
            onChange={(event) => form.type("findsUses", event.target.checked ? ON : OFF)}
          />
          {words.find}
        </label>
        <small>{words.hint}</small>
      </div>
    </section>
  );
}
