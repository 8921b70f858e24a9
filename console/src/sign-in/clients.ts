/** HTTP and WebSocket clients that present a key, and bring back the sign-in form when it is refused. */
import { type Client, CloseCode, createClient } from "graphql-ws";
import { reportRefused } from "./key";

export const ENDPOINT = "/graphql";

export function fetchWithKey(key: string): typeof fetch {
  return async (address, options) => {
    const headers = new Headers(options?.headers);
    // A request may try out another key; a refusal of that one says nothing about ours.
    if (headers.has("Authorization")) return fetch(address, options);
    headers.set("Authorization", `Bearer ${key}`);
    const response = await fetch(address, { ...options, headers });
    if (response.status === 401) reportRefused(key);
    return response;
  };
}

/** Connects on the first subscription and disconnects after the last. */
export function socketWithKey(key: string): Client {
  return createClient({
    url: location.origin.replace(/^http/, "ws") + ENDPOINT,
    connectionParams: { Authorization: `Bearer ${key}` },
    // Reconnecting subscribes again, which would send a streamed chat's message twice.
    retryAttempts: 0,
    on: {
      closed(event) {
        if (event instanceof CloseEvent && event.code === CloseCode.Forbidden) reportRefused(key);
      },
    },
  });
}
