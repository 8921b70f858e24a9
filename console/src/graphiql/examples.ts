import { ENDPOINT, fetchWithKey } from "../sign-in/clients";
import FIND_IDS from "./ids.graphql?raw";

type List<Item> = { nodes: Item[] };
type Fact = { id: string; injections: List<{ turn: { id: string } }> };
type User = { facts: List<Fact>; turns: List<{ id: string }> };
type Found = { data?: { agents: List<{ users: List<User> }> } };

const files = import.meta.glob<string>("./examples/*.graphql", { query: "?raw", import: "default", eager: true });

/** A fact and the turns that received it, or else its user's latest, under the names of the examples' variables. */
async function idsFor(key: string): Promise<Record<string, string | undefined>> {
  const response = await fetchWithKey(key)(ENDPOINT, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query: FIND_IDS }),
  });
  const { data }: Found = await response.json();
  const users = data?.agents.nodes.flatMap((agent) => agent.users.nodes) ?? [];
  const facts = users.flatMap((user) => user.facts.nodes.map(({ id, injections }) => ({ id, injections, user })));
  const [fact] = facts.toSorted((one, other) => other.injections.nodes.length - one.injections.nodes.length);
  if (!fact) return {};
  const received = fact.injections.nodes.map(({ turn }) => turn);
  const turns = received.length ? received : fact.user.turns.nodes;
  return { fact: fact.id, turn: turns.at(-1)?.id, earlierTurn: turns[0]?.id };
}

/** The tabs of a first visit, in the order of their files' names, with real ids if this key can find some. */
export async function exampleTabs(key: string) {
  const ids = Object.entries(await idsFor(key).catch(() => ({})));
  return Object.entries(files)
    .toSorted(([one], [other]) => one.localeCompare(other))
    .map(([, query]) => {
      const wanted = ids.filter(([name, id]) => id && query.includes(`$${name}:`));
      return { query, variables: wanted.length ? JSON.stringify(Object.fromEntries(wanted), null, 2) : undefined };
    });
}
