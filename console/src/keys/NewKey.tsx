import { CreateKeyDocument, type KeyRole } from "#operations";
import { useMutation } from "@tanstack/react-query";
import { type SubmitEvent, useState } from "react";
import { change } from "../api/client";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { useHeldPage } from "../ui/Asking";
import { Button, CopyButton } from "../ui/Button";
import { useDraft } from "../ui/drafts";
import { Field } from "../ui/Fields";
import { Sheet } from "../ui/Sheet";
import { Refused } from "../ui/States";
import { useWords } from "./words";

type Props = {
  agentId?: string;
  roles: [KeyRole, ...KeyRole[]];
  /** The role that is ticked at first, if not the first. */
  suggested?: KeyRole;
  onMade?: (role: KeyRole) => void;
  onClose: () => void;
};

type Details = { role: KeyRole; name: string; user: string; lastDay: string };

function inputOf({ role, name, user, lastDay }: Details) {
  return {
    role,
    name: name.trim() || null,
    userExternalId: role === "END_USER" ? user.trim() : null,
    expiresAt: lastDay ? new Date(`${lastDay}T23:59:59`).toISOString() : null,
  };
}

/** A secret can never be read again, so the page is not left while one is on its way or on show. */
function HeldPage() {
  useHeldPage();
  return null;
}

function Secret({ secret, onClose }: { secret: string; onClose: () => void }) {
  const words = useWords();
  return (
    <div className="scroller padded stack">
      <output className="notice amber">{words.shownOnce}</output>
      <code className="secret">{secret}</code>
      <div className="buttons">
        <Button onClick={onClose}>{words.done}</Button>
        <CopyButton look="primary" text={secret}>
          {words.copy}
        </CopyButton>
      </div>
    </div>
  );
}

export function NewKey({ agentId, roles, suggested = roles[0], onMade, onClose }: Props) {
  const words = useWords();
  const format = useFormat();
  const [today] = useState(() => format.day(new Date().toISOString()));
  const common = useCommon();
  const [draft, setDraft] = useDraft<Details>(`${agentId ?? "admin"} new key`);
  const details = draft ?? { role: suggested, name: "", user: "", lastDay: "" };
  const { role } = details;
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () => change(CreateKeyDocument, { input: { agentId, ...inputOf(details) } }),
    onSuccess() {
      setDraft(undefined);
      onMade?.(role);
    },
    // The secret is forgotten as soon as the dialog closes.
    gcTime: 0,
  });

  const holding = isPending || Boolean(data?.secret);
  const field = (name: Exclude<keyof Details, "role">) => ({
    value: details[name],
    onChange: (event: { target: { value: string } }) => setDraft({ ...details, [name]: event.target.value }),
  });

  function cancel() {
    setDraft(undefined);
    onClose();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!isPending) mutate();
  }

  return (
    <Sheet title={words.create} onClose={holding ? undefined : onClose}>
      {holding && <HeldPage />}
      {data?.secret ? (
        <Secret secret={data.secret} onClose={onClose} />
      ) : (
        <form className="scroller padded stack" onSubmit={submit}>
          <Field label={words.name} hint={words.nameHint}>
            <input {...field("name")} autoComplete="off" required={role !== "END_USER"} />
          </Field>
          <fieldset className="field roles">
            <legend>{words.role}</legend>
            {roles.map((each) => (
              <label key={each} className="check">
                <input
                  type="radio"
                  name="role"
                  checked={each === role}
                  onChange={() => setDraft({ ...details, role: each })}
                />
                <strong>{each}</strong>
                <small>{words.can[each]}</small>
              </label>
            ))}
          </fieldset>
          {role === "END_USER" && (
            <Field label={words.user} hint={words.userHint}>
              <input {...field("user")} autoComplete="off" spellCheck={false} required />
            </Field>
          )}
          <Field label={words.lastDay} hint={role === "END_USER" ? words.tokenExpiryHint : words.expiryHint}>
            <input {...field("lastDay")} type="date" min={today} max="8999-12-30" />
          </Field>
          <Refused error={error} />
          <div className="buttons">
            <Button look="quiet" busy={isPending} onClick={cancel}>
              {common.cancel}
            </Button>
            <Button look="primary" type="submit" busy={isPending}>
              {words.submit}
            </Button>
          </div>
        </form>
      )}
    </Sheet>
  );
}
