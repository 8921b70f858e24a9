import { FindPastUsesDocument } from "#operations";
import { change } from "../api/client";
import { ActionButton } from "../ui/Button";
import { toast } from "../ui/Toasts";
import { useWords } from "./words";

/** A part of the settings form. */
export function UsesSetting({ agent }: { agent: { id: string; findsUses: boolean } }) {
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
          <input type="checkbox" name="findsUses" defaultChecked={agent.findsUses} />
          {words.find}
        </label>
        <small>{words.hint}</small>
      </div>
    </section>
  );
}
