/** The signed-in browser's link to the API. */
import { QueryClient } from "@tanstack/react-query";
import type { Client } from "graphql-ws";
import { type ReactNode, useLayoutEffect } from "react";
import { fetchWithKey, socketWithKey } from "../sign-in/clients";
import { discardDrafts } from "../ui/drafts";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, so the browser's idea of being offline says nothing.
    queries: { retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

let current: { fetch: typeof fetch; socket: Client } | undefined;

export function connection() {
  if (!current) throw new Error("Signed out.");
  return current;
}

/** Nothing that one key read is kept for the next. */
export function Connected({ apiKey, children }: { apiKey: string; children: ReactNode }) {
  useLayoutEffect(() => {
    const socket = socketWithKey(apiKey);
    current = { fetch: fetchWithKey(apiKey), socket };
    return () => {
      current = undefined;
      queryClient.clear();
      discardDrafts();
      void Promise.resolve(socket.dispose()).catch(() => "It never connected.");
    };
  }, [apiKey]);
  return children;
}
