// A page that talks to Rastro directly. Its token reaches only this user's own conversations.
const { url, token }: { url: string; token: string } = await (await fetch("/token", { method: "POST" })).json();

type Refusable = { userErrors?: { message: string }[] };

async function graphql<Result>(query: string, variables = {}): Promise<Result> {
  const response = await fetch(`${url}/graphql`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  const result: Result & Refusable = data?.result;
  const error = errors?.[0] ?? result.userErrors?.[0];
  if (error) throw new Error(error.message);
  return result;
}

function show(text: string) {
  document.querySelector("ol")!.appendChild(document.createElement("li")).textContent = text;
}

const { agent } = await graphql<{ agent: { id: string } }>("{ result: viewer { agent { id } } }");
const { session } = await graphql<{ session: { id: string } }>(
  `mutation ($agentId: ID!) {
    result: sessionStart(input: { agentId: $agentId }) { session { id } userErrors { message } }
  }`,
  { agentId: agent.id },
);

const input = document.querySelector("input")!;
input.disabled = false;
input.form!.onsubmit = async (event) => {
  event.preventDefault();
  const message = input.value;
  input.value = "";
  show(message);
  try {
    const { turn } = await graphql<{ turn: { reply: { text: string } } }>(
      `mutation ($input: TurnInput!) {
        result: chat(input: $input) { turn { reply { text } } userErrors { message } }
      }`,
      { input: { sessionId: session.id, message } },
    );
    show(turn.reply.text);
  } catch (error) {
    show(String(error));
  }
};

export {};
