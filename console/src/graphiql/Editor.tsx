import { createTransport } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { useEffect, useMemo, useState } from "react";
import { ENDPOINT, fetchWithKey, socketWithKey } from "../sign-in/clients";
import { signOut } from "../sign-in/key";
import { exampleTabs } from "./examples";
import { LinkedOperation } from "./LinkedOperation";

const BRAND = (
  <span className="brand">
    <img src="/favicon.svg" alt="" width="20" height="20" />
    Rastro
    <button type="button" onClick={signOut}>
      Sign out
    </button>
  </span>
);

export function Editor({ apiKey }: { apiKey: string }) {
  const transport = useMemo(
    () =>
      createTransport({
        url: ENDPOINT,
        supportedMethods: ["POST"],
        enableIncrementalDelivery: false,
        fetch: fetchWithKey(apiKey),
        subscriptionClient: socketWithKey(apiKey),
      }),
    [apiKey],
  );
  const [tabs, setTabs] = useState<Awaited<ReturnType<typeof exampleTabs>>>();
  useEffect(() => void exampleTabs(apiKey).then(setTabs), [apiKey]);
  if (!tabs) return null;
  return (
    <GraphiQL transport={transport} defaultTabs={tabs} defaultEditorToolsVisibility="variables" brand={BRAND}>
      <LinkedOperation />
    </GraphiQL>
  );
}
