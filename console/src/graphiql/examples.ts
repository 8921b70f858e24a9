import { ENDPOINT, fetchWithKey } from "../sign-in/clients";
import FIND_IDS from "./ids.graphql?raw";

type List<Item> = { nodes: Item[] };
type Fact = { id: string; injections: List<{ turn: { id: string } }> };
type Found = { data?: { agents: List<{ users: List<{ facts: List<Fact> }> }> } };

const files = import.meta.glob<string>("./examples/*.graphql", { query: "?raw", import: "default", eager: true });

/** A fact that turns have received, with those turns, under the names of the examples' variables. */
async function idsFor(key: string): Promise<Record<string, string | undefined>> {
  const response = await fetchWithKey(key)(ENDPOINT, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query: FIND_IDS }),
  });
  const { data }: Found = await response.json();
  const facts = data?.agents.nodes.flatMap(({ users }) => users.nodes).flatMap((user) => user.facts.nodes) ?? [];
  const [fact] = facts.toSorted((one, other) => other.injections.nodes.length - one.injections.nodes.length);
  const turns = fact?.injections.nodes.map(({ turn }) => turn.id) ?? [];
  return { fact: fact?.id, turn: turns.at(-1), earlierTurn: turns[0] };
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
