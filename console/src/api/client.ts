/** Running operations. Each is a name exported by `#operations`, which is made from the .graphql files. */
import type { RefusalFragment, TypedDocumentString } from "#operations";
import { ENDPOINT } from "../sign-in/clients";
import { connection, queryClient } from "./connection";

export type Operation<Result, Variables> = TypedDocumentString<Result, Variables>;

type Answer<Result> = {
  data?: Result | null;
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
};

/** What the API said was wrong, as opposed to not reaching it. */
export class ApiError extends Error {
  readonly code: unknown;

  constructor({ message, code }: { message: string; code?: unknown }) {
    super(message);
    this.code = code;
  }
}

export function hasCode(error: unknown, code: RefusalFragment["code"]): boolean {
  return error instanceof ApiError && error.code === code;
}

function dataOf<Result>({ data, errors }: Answer<Result>): Result {
  const [error] = errors ?? [];
  if (error) throw new ApiError({ message: error.message, code: error.extensions?.code });
  if (!data) throw new Error("The answer is empty.");
  return data;
}

export function throwIfRefused({ userErrors: [refusal] }: { userErrors: RefusalFragment[] }): void {
  if (refusal) throw new ApiError(refusal);
}

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
): Promise<Result> {
  const response = await connection().fetch(ENDPOINT, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query: String(operation), variables }),
  });
  return dataOf<Result>(await response.json());
}

export async function* stream<Result, Variables extends Record<string, unknown>>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  signal?: AbortSignal,
): AsyncGenerator<Result> {
  const events = connection().socket.iterate<Result>({ query: String(operation), variables });
  const stop = () => void events.return?.();
  signal?.addEventListener("abort", stop);
  try {
    for await (const event of events) yield dataOf<Result>(event as Answer<Result>);
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

/**
 * Runs a mutation, whose one field is aliased `result`, and returns once the screen shows its effect.
 * A refusal refreshes too, since it often means that someone else changed something.
 */
export async function change<Payload extends { userErrors: RefusalFragment[] }, Variables>(
  operation: Operation<{ result: Payload }, Variables>,
  variables: NoInfer<Variables>,
): Promise<Payload> {
  const { result } = await request(operation, variables);
  await refresh();
  throwIfRefused(result);
  return result;
}

/** Runs a mutation that stores nothing, and so leaves the screen as it is. */
export async function attempt<Payload extends { userErrors: RefusalFragment[] }, Variables>(
  operation: Operation<{ result: Payload }, Variables>,
  variables: NoInfer<Variables>,
): Promise<Payload> {
  const { result } = await request(operation, variables);
  throwIfRefused(result);
  return result;
}

/** Reads again what is on screen: all of it, or only these operations. */
export async function refresh(only?: readonly unknown[]): Promise<void> {
  const predicate = ({ queryKey }: { queryKey: readonly unknown[] }) => !only || only.includes(queryKey[0]);
  // A read that is under way may have begun before the change, so it does not count.
  await queryClient.refetchQueries({ predicate, fetchStatus: "fetching" }, { cancelRefetch: false });
  await queryClient.invalidateQueries({ predicate }, { cancelRefetch: false });
}

/** Reads again all that is on screen and failed, since an outage rarely fails only one read. */
export async function retryFailed(): Promise<void> {
  const shown = queryClient.getQueryCache().findAll({ type: "active" });
  await Promise.allSettled(shown.filter(({ state }) => state.error).map((query) => query.fetch()));
}
