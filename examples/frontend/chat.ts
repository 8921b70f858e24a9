import { graphql } from "./api.js";
import { showMemories } from "./memories.js";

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

await showMemories();
