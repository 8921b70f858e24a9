import { AgentSettingsDocument, type PersonalKind, UpdateAgentDocument } from "#operations";
import { useMutation } from "@tanstack/react-query";
import type { SubmitEvent } from "react";
import { change, refresh, request } from "../api/client";
import { useRead } from "../api/reading";
import { useCommon } from "../language/common";
import { useId } from "../paths";
import { Button, CopyButton } from "../ui/Button";
import { Field } from "../ui/Fields";
import { Page } from "../ui/Page";
import { Loaded, Refused } from "../ui/States";
import { toast } from "../ui/Toasts";
import { UsesSetting } from "../uses/UsesSetting";
import { useWords as useUsesWords } from "../uses/words";
import { type Agent, type Form, type Name, OFF, ON, useSettings, type Values, valuesOf } from "./useSettings";
import { useWords } from "./words";

const PERSONAL_KINDS = ["PHONE", "EMAIL", "ADDRESS"] as const;

/** What a new agent is asked for too. */
export function BasicFields({ field }: Pick<Form, "field">) {
  const words = useWords().settings;
  return (
    <>
      <Field label={words.name}>
        <input {...field("name")} autoComplete="off" required />
      </Field>
      <Field label={words.instructions} hint={words.instructionsHint}>
        <textarea {...field("instructions")} />
      </Field>
      <Field label={words.typeLabel} hint={words.typeLabelHint}>
        <input {...field("typeLabel")} autoComplete="off" />
      </Field>
      <Field label={words.model} hint={words.modelHint}>
        <input {...field("model")} autoComplete="off" spellCheck={false} />
      </Field>
    </>
  );
}

/** What someone else has stored meanwhile in fields that were changed here too. */
function Clashes({ names, stored }: { names: Name[]; stored: Values }) {
  const words = useWords().settings;
  const labels = {
    ...words,
    memoryGuidance: words.guidance,
    neverRemember: words.never,
    neverRememberPatterns: words.patterns,
    findsUses: useUsesWords().setting.find,
  };
  if (!names.length) return null;
  return (
    <div className="notice amber" role="alert">
      {words.changedMeanwhile}
      {names.map((name) => (
        <p key={name}>
          <strong>{labels[name]}</strong>: <q dir="auto">{stored[name]}</q>
        </p>
      ))}
    </div>
  );
}

function SettingsForm({ agent }: { agent: Agent }) {
  const words = useWords().settings;
  const common = useCommon();
  const form = useSettings(agent);
  const never = form.textOf("neverRemember").split("\n");
  const { mutate, data: clashes = [], error, isPending, reset } = useMutation({ mutationFn: save });

  /** Returns the fields that stand in the way, if any do. Saving again replaces them. */
  async function save(): Promise<Name[]> {
    const now = (await request(AgentSettingsDocument, { id: agent.id })).agent ?? agent;
    const names = form.clashesWith(valuesOf(now));
    if (names.length) {
      form.typeOver(valuesOf(now));
      await refresh([AgentSettingsDocument]);
      return names;
    }
    await change(UpdateAgentDocument, { id: agent.id, input: form.input, revision: now.revision });
    form.saved();
    toast({ text: words.saved });
    return [];
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!isPending) mutate();
  }

  function cancel() {
    form.discard();
    reset();
  }

  function toggle(kind: PersonalKind) {
    const kinds = PERSONAL_KINDS.filter((each) => never.includes(each) !== (each === kind));
    form.type("neverRemember", kinds.toSorted().join("\n"));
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
        <BasicFields field={form.field} />
      </section>
      <section className="card padded stack">
        <h2>{words.remembering}</h2>
        <Field label={words.guidance} hint={words.guidanceHint}>
          <textarea {...form.field("memoryGuidance")} />
        </Field>
        <fieldset className="field">
          <legend>{words.never}</legend>
          {PERSONAL_KINDS.map((kind) => (
            <label key={kind} className="check">
              <input type="checkbox" checked={never.includes(kind)} onChange={() => toggle(kind)} />
              {words.personal[kind]}
            </label>
          ))}
        </fieldset>
        <Field label={words.patterns} hint={words.patternsHint}>
          <textarea {...form.field("neverRememberPatterns")} spellCheck={false} />
        </Field>
        <Field label={words.trustedTools} hint={words.trustedToolsHint}>
          <textarea {...form.field("trustedTools")} spellCheck={false} />
        </Field>
        <label className="check">
          <input
            type="checkbox"
            checked={form.textOf("usersManageMemory") === ON}
            onChange={(event) => form.type("usersManageMemory", event.target.checked ? ON : OFF)}
          />
          {words.usersManageMemory}
        </label>
      </section>
      <UsesSetting agent={agent} form={form} />
      <Clashes names={clashes} stored={valuesOf(agent)} />
      <Refused error={error} />
      <div className="buttons">
        {form.unsaved && (
          <>
            <span className="meta">{common.unsaved}</span>
            <Button look="quiet" onClick={cancel}>
              {common.cancel}
            </Button>
          </>
        )}
        <Button look="primary" type="submit" busy={isPending}>
          {common.save}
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
