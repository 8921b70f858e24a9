// A page that talks to Rastro directly. Its token reaches only this user's own conversations and facts.
const { url, token }: { url: string; token: string } = await (await fetch("/token", { method: "POST" })).json();

type Refusable = { userErrors?: { message: string }[] };

export async function graphql<Result>(query: string, variables = {}): Promise<Result> {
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

export function get(path: string): Promise<Response> {
  return fetch(`${url}${path}`, { headers: { Authorization: `Bearer ${token}` } });
}
