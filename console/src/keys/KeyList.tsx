import { type KeyFragment, type KeyRole, KeysDocument, RevokeKeyDocument } from "#operations";
import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import { change } from "../api/client";
import { useList } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { Empty, Listed, Refused } from "../ui/States";
import { nameOf, Pill } from "../ui/Text";
import { Signed } from "./Signed";
import { useViewer } from "./viewer";
import { useWords } from "./words";

const ROLE_TONES = { ADMIN: "amber", BUILDER: "violet", RUNTIME: "blue", END_USER: "cyan" } as const;

const labelOf = (key: KeyFragment) => key.name ?? (key.user ? nameOf(key.user) : key.id);

function Revoking({ apiKey, own, onClose }: { apiKey: KeyFragment; own: boolean; onClose: () => void }) {
  const words = useWords();
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => change(RevokeKeyDocument, { id: apiKey.id }),
    onSuccess: onClose,
  });
  return (
    <Sheet title={words.revokeTitle} subtitle={`${labelOf(apiKey)} · …${apiKey.hint}`} onClose={onClose}>
      <div className="scroller padded stack">
        <p>{words.revokeWarning}</p>
        {own && <p className="notice amber">{words.ownWarning}</p>}
        <Refused error={error} />
        <div className="buttons">
          <Button onClick={onClose}>{useCommon().cancel}</Button>
          <Button look="danger" busy={isPending} onClick={() => mutate()}>
            {words.revoke}
          </Button>
        </div>
      </div>
    </Sheet>
  );
}

function KeyRow({ apiKey }: { apiKey: KeyFragment }) {
  const words = useWords();
  const format = useFormat();
  const own = useViewer().data?.viewer.keyId === apiKey.id;
  const [revoking, setRevoking] = useState(false);
  return (
    <li className="memory-row key-row">
      <div>
        <div className="meta">
          <strong className="one-line">{labelOf(apiKey)}</strong>
          <Pill tone={ROLE_TONES[apiKey.role]}>{apiKey.role}</Pill>
          {own && <Pill tone="green">{words.own}</Pill>}
          {apiKey.revokedAt && <Pill tone="red">{words.revoked}</Pill>}
        </div>
        <div className="meta">
          <code>…{apiKey.hint}</code>
          {apiKey.name && apiKey.user && <span className="one-line">{nameOf(apiKey.user)}</span>}
          <span>
            {words.made} <Signed at={apiKey.createdAt} by={apiKey.createdBy} />
          </span>
          {apiKey.revokedAt ? (
            <span>
              {words.revoked} <Signed at={apiKey.revokedAt} by={apiKey.revokedBy} />
            </span>
          ) : (
            <span>{format.expiry(apiKey.expiresAt)}</span>
          )}
        </div>
      </div>
      {!apiKey.revokedAt && <Button onClick={() => setRevoking(true)}>{words.revoke}</Button>}
      {revoking && <Revoking apiKey={apiKey} own={own} onClose={() => setRevoking(false)} />}
    </li>
  );
}

export function KeyList({ agentId, roles, emptyHint }: { agentId?: string; roles: KeyRole[]; emptyHint: string }) {
  const words = useWords();
  const keys = useList(KeysDocument, { agentId, roles }, (result) => result.apiKeys, { fromEnd: true });
  const nothing = (
    <Empty icon={KeyRound} title={words.empty}>
      <p>{emptyHint}</p>
    </Empty>
  );
  return (
    <div className="card rows">
      <Listed list={keys} empty={nothing}>
        {(items) => (
          <ul>
            {items.map((apiKey) => (
              <KeyRow key={apiKey.id} apiKey={apiKey} />
            ))}
          </ul>
        )}
      </Listed>
    </div>
  );
}
