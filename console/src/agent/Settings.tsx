import { AgentSettingsDocument, type AgentSettingsQuery, UpdateAgentDocument } from "#operations";
import { useMutation } from "@tanstack/react-query";
import type { SubmitEvent } from "react";
import { change } from "../api/client";
import { useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useId } from "../paths";
import { Button, CopyButton } from "../ui/Button";
import { Field } from "../ui/Fields";
import { Page } from "../ui/Page";
import { Loaded, Refused } from "../ui/States";
import { toast } from "../ui/Toasts";
import { UsesSetting } from "../uses/UsesSetting";
import { useWords } from "./words";

type Agent = NonNullable<AgentSettingsQuery["agent"]>;

const PERSONAL_KINDS = ["PHONE", "EMAIL", "ADDRESS"] as const;

const textOf = (form: FormData, name: keyof Agent) => String(form.get(name) ?? "");
const linesOf = (form: FormData, name: keyof Agent) =>
  textOf(form, name)
    .split(/\r?\n/)
    .filter((line) => line.trim());

export function basicsOf(form: FormData) {
  return {
    name: textOf(form, "name"),
    instructions: textOf(form, "instructions"),
    typeLabel: textOf(form, "typeLabel").trim() || null,
    model: textOf(form, "model").trim() || null,
  };
}

function settingsOf(form: FormData) {
  return {
    ...basicsOf(form),
    memoryGuidance: textOf(form, "memoryGuidance"),
    neverRemember: PERSONAL_KINDS.filter((kind) => form.has(kind)),
    neverRememberPatterns: linesOf(form, "neverRememberPatterns"),
    trustedTools: linesOf(form, "trustedTools"),
    findsUses: form.has("findsUses"),
  };
}

/** What a new agent is asked for too. */
export function BasicFields({ agent }: { agent?: Agent }) {
  const words = useWords().settings;
  return (
    <>
      <Field label={words.name}>
        <input name="name" defaultValue={agent?.name} autoComplete="off" required />
      </Field>
      <Field label={words.instructions} hint={words.instructionsHint}>
        <textarea name="instructions" defaultValue={agent?.instructions} />
      </Field>
      <Field label={words.typeLabel} hint={words.typeLabelHint}>
        <input name="typeLabel" defaultValue={agent?.typeLabel ?? ""} autoComplete="off" />
      </Field>
      <Field label={words.model} hint={words.modelHint}>
        <input name="model" defaultValue={agent?.model ?? ""} autoComplete="off" spellCheck={false} />
      </Field>
    </>
  );
}

function SettingsForm({ agent }: { agent: Agent }) {
  const words = useWords().settings;
  const { mutate, error, isPending } = useMutation({
    mutationFn: (form: FormData) => change(UpdateAgentDocument, { id: agent.id, input: settingsOf(form) }),
    onSuccess: () => toast({ text: words.saved }),
  });

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!isPending) mutate(new FormData(event.currentTarget));
  }

  return (
    <form className="stack" onSubmit={submit}>
      <section className="card padded stack">
        <div className="toolbar">
          <h2>{words.agent}</h2>
          <span className="meta">
            <code>{agent.id}</code>
            <CopyButton text={agent.id} label={words.copyId} />
          </span>
        </div>
        <BasicFields agent={agent} />
      </section>
      <section className="card padded stack">
        <h2>{words.remembering}</h2>
        <Field label={words.guidance} hint={words.guidanceHint}>
          <textarea name="memoryGuidance" defaultValue={agent.memoryGuidance} />
        </Field>
        <fieldset className="field">
          <legend>{words.never}</legend>
          {PERSONAL_KINDS.map((kind) => (
            <label key={kind} className="check">
              <input type="checkbox" name={kind} defaultChecked={agent.neverRemember.includes(kind)} />
              {words.personal[kind]}
            </label>
          ))}
        </fieldset>
        <Field label={words.patterns} hint={words.patternsHint}>
          <textarea
            name="neverRememberPatterns"
            defaultValue={agent.neverRememberPatterns.join("\n")}
            spellCheck={false}
          />
        </Field>
        <Field label={words.trustedTools} hint={words.trustedToolsHint}>
          <textarea name="trustedTools" defaultValue={agent.trustedTools.join("\n")} spellCheck={false} />
        </Field>
      </section>
      <UsesSetting agent={agent} />
      <Refused error={error} />
      <div className="buttons">
        <Button look="primary" type="submit" busy={isPending}>
          {useCommon().save}
        </Button>
      </div>
    </form>
  );
}

export function Settings() {
  const { pages, settings: words } = useWords();
  const query = useRead(AgentSettingsDocument, { id: useId("agentId") });
  return (
    <Page title={pages.settings} lead={words.lead}>
      <Loaded query={query}>{({ agent }) => agent && <SettingsForm agent={agent} />}</Loaded>
    </Page>
  );
}
