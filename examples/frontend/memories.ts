// "What I remember about you". It stays hidden unless the agent has `usersManageMemory` on.
import { get, graphql } from "./api.js";

type Memory = { id: string; text: string };
type Page = { nodes: Memory[]; pageInfo: { hasNextPage: boolean; endCursor: string } };

const LIST = `query ($after: String) {
  result: viewer { memories(after: $after) { nodes { id text } pageInfo { hasNextPage endCursor } } }
}`;
const CORRECT = `mutation ($id: ID!, $text: String!) {
  result: ownMemoryCorrect(id: $id, text: $text) { held userErrors { message } }
}`;
const FORGET = `mutation ($id: ID!) { result: ownMemoryForget(id: $id) { held userErrors { message } } }`;

const panel = document.querySelector("details")!;
const status = panel.querySelector("output")!;

async function memories(after?: string): Promise<Memory[] | null> {
  const { memories: page } = await graphql<{ memories: Page | null }>(LIST, { after });
  if (!page) return null;
  const rest = page.pageInfo.hasNextPage ? await memories(page.pageInfo.endCursor) : null;
  return [...page.nodes, ...(rest ?? [])];
}

async function change(mutation: string, variables: object) {
  try {
    const { held } = await graphql<{ held: boolean }>(mutation, variables);
    await showMemories();
    status.value = held ? "A person will look at that first." : "Done.";
  } catch (error) {
    status.value = String(error);
  }
}

function row({ id, text }: Memory): Node {
  const form = panel.querySelector("template")!.content.firstElementChild!.cloneNode(true) as HTMLFormElement;
  const input = form.querySelector("input")!;
  input.value = text;
  form.onsubmit = (event) => {
    event.preventDefault();
    change(CORRECT, { id, text: input.value });
  };
  form.querySelector<HTMLElement>("[type=button]")!.onclick = () => change(FORGET, { id });
  return form;
}

export async function showMemories() {
  const found = await memories();
  panel.hidden = !found;
  panel.querySelector("div")!.replaceChildren(...(found ?? []).map(row));
}

// Facts are learned in the background, so the list is read again each time that it is opened.
panel.ontoggle = () => panel.open && showMemories();

panel.querySelector<HTMLElement>("#export")!.onclick = async () => {
  const href = URL.createObjectURL(await (await get("/viewer/memories.jsonl")).blob());
  Object.assign(document.createElement("a"), { href, download: "memories.jsonl" }).click();
};
