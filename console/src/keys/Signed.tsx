import { KeyNameDocument } from "#operations";
import { useRead } from "../api/reading";
import { useFormat } from "../language/format";

/** When something was done, and by which key: its name if this one may read that, or else its id. */
export function Signed({ at, by }: { at: string; by: string | null | undefined }) {
  const enabled = Boolean(by?.startsWith("key_"));
  const key = useRead(KeyNameDocument, { id: by ?? "" }, { enabled, staleTime: "static" }).data?.node;
  const name = (key && "name" in key && key.name) || by;
  return <span title={by ?? undefined}>{[useFormat().moment(at), name].filter(Boolean).join(" · ")}</span>;
}
