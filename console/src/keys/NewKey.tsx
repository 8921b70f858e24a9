import { CreateKeyDocument, type KeyRole } from "#operations";
import { useMutation } from "@tanstack/react-query";
import { type SubmitEvent, useCallback, useState } from "react";
import { useBeforeUnload, useBlocker } from "react-router";
import { change } from "../api/client";
import { useFormat } from "../language/format";
import { Button, CopyButton } from "../ui/Button";
import { Field } from "../ui/Fields";
import { Sheet } from "../ui/Sheet";
import { Refused } from "../ui/States";
import { useWords } from "./words";

type Props = {
  agentId?: string;
  roles: [KeyRole, ...KeyRole[]];
  onMade?: (role: KeyRole) => void;
  onClose: () => void;
};

function detailsOf(form: FormData) {
  const textOf = (name: string) => String(form.get(name) ?? "") || null;
  const lastDay = textOf("lastDay");
  return {
    name: textOf("name"),
    userExternalId: textOf("user"),
    expiresAt: lastDay && new Date(`${lastDay}T23:59:59`).toISOString(),
  };
}

function Secret({ secret, onClose }: { secret: string; onClose: () => void }) {
  const words = useWords();
  // It can never be read again, so going back is refused, and a reload asks first.
  useBlocker(({ currentLocation, nextLocation }) => currentLocation.pathname !== nextLocation.pathname);
  useBeforeUnload(useCallback((event) => event.preventDefault(), []));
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

export function NewKey({ agentId, roles, onMade, onClose }: Props) {
  const words = useWords();
  const format = useFormat();
  const [today] = useState(() => format.day(new Date().toISOString()));
  const [role, setRole] = useState(roles[0]);
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (form: FormData) => change(CreateKeyDocument, { input: { agentId, role, ...detailsOf(form) } }),
    onSuccess: () => onMade?.(role),
    // The secret is forgotten as soon as the dialog closes.
    gcTime: 0,
  });

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!isPending) mutate(new FormData(event.currentTarget));
  }

  return (
    <Sheet title={words.create} onClose={isPending || data?.secret ? undefined : onClose}>
      {data?.secret ? (
        <Secret secret={data.secret} onClose={onClose} />
      ) : (
        <form className="scroller padded stack" onSubmit={submit}>
          <Field label={words.name} hint={words.nameHint}>
            <input name="name" autoComplete="off" required={role !== "END_USER"} />
          </Field>
          <fieldset className="field roles">
            <legend>{words.role}</legend>
            {roles.map((each) => (
              <label key={each} className="check">
                <input type="radio" name="role" checked={each === role} onChange={() => setRole(each)} />
                <strong>{each}</strong>
                <small>{words.can[each]}</small>
              </label>
            ))}
          </fieldset>
          {role === "END_USER" && (
            <Field label={words.user} hint={words.userHint}>
              <input name="user" autoComplete="off" spellCheck={false} required />
            </Field>
          )}
          <Field label={words.lastDay} hint={role === "END_USER" ? words.tokenExpiryHint : words.expiryHint}>
            <input name="lastDay" type="date" min={today} max="8999-12-30" />
          </Field>
          <Refused error={error} />
          <div className="buttons">
            <Button look="primary" type="submit" busy={isPending}>
              {words.submit}
            </Button>
          </div>
        </form>
      )}
    </Sheet>
  );
}
