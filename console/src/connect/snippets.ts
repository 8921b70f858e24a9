/** Programs that give an agent its first turn. Only ids, a key and an origin go into them, so none needs escaping. */
type Target = { url: string; agentId: string; key: string };

const USER = "first-visitor";
const MESSAGE = "I am allergic to wool.";

const openai = ({ url, agentId, key }: Target) => `# pip install openai
from openai import OpenAI

client = OpenAI(base_url="${url}/v1", api_key="${key}")
completion = client.chat.completions.create(
    model="${agentId}",
    user="${USER}",
    messages=[{"role": "user", "content": "${MESSAGE}"}],
)
print(completion.choices[0].message.content)`;

const python = ({ url, key }: Target) => `# In Rastro's source folder: pip install ./clients/python
from rastro_client import Rastro

memory = Rastro("${url}", "${key}")
memory.add("${MESSAGE}", user_id="${USER}")
for found in memory.search("Any allergies?", user_id="${USER}"):
    print(found.text)`;

const curl = ({ url, agentId, key }: Target) => `curl '${url}/v1/chat/completions' \\
  -H 'Authorization: Bearer ${key}' \\
  -H 'Content-Type: application/json' \\
  -d '{
    "model": "${agentId}",
    "user": "${USER}",
    "messages": [{"role": "user", "content": "${MESSAGE}"}]
  }'`;

const ownModel = ({ url, agentId, key }: Target) => `# pip install httpx
import httpx

rastro = httpx.Client(base_url="${url}", headers={"Authorization": "Bearer ${key}"}, timeout=60)


def run(mutation, input_type, selection, **input):
    query = f"""mutation ($input: {input_type}!) {{
      {mutation}(input: $input) {{ {selection} userErrors {{ message }} }}
    }}"""
    answer = rastro.post("/graphql", json={"query": query, "variables": {"input": input}}).json()
    if errors := answer.get("errors") or answer["data"][mutation]["userErrors"]:
        raise RuntimeError(errors)
    return answer["data"][mutation]


session = run("sessionStart", "SessionStartInput", "session { id }",
              agentId="${agentId}", userExternalId="${USER}")["session"]
turn = run("turnPrepare", "TurnInput", "turn { id manifest { messages } }",
           sessionId=session["id"], message="${MESSAGE}")["turn"]

print(turn["manifest"]["messages"])  # Send these to your model,
reply = "Noted!"  # and report what it says.
run("turnComplete", "TurnCompleteInput", "", turnId=turn["id"], reply=reply)`;

function mcp({ url, key }: Target): string {
  const rastro = { type: "http", url: `${url}/mcp?user=${USER}`, headers: { Authorization: `Bearer ${key}` } };
  return JSON.stringify({ mcpServers: { rastro } }, null, 2);
}

export const SNIPPETS = {
  openai: { write: openai, needsAModel: true },
  curl: { write: curl, needsAModel: true },
  python: { write: python, needsAModel: false },
  "own-model": { write: ownModel, needsAModel: false },
  mcp: { write: mcp, needsAModel: false },
};
