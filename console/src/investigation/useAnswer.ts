import { type MutationState, useMutation, useMutationState } from "@tanstack/react-query";

const KEPT_MS = 30 * 60_000;

/** The latest answer to a question about a turn. It costs calls to a model, so it outlives the popup. */
export function useAnswer<Answer, Asked>(question: string, turnId: string, ask: (asked: Asked) => Promise<Answer>) {
  const mutationKey = [question, turnId];
  const { mutate } = useMutation({ mutationKey, mutationFn: ask, gcTime: KEPT_MS });
  const latest = useMutationState<MutationState<Answer, Error, Asked>>({ filters: { mutationKey } }).at(-1);
  const isPending = latest?.status === "pending";
  return { ask: mutate, answer: latest?.data, asked: latest?.variables, error: latest?.error, isPending };
}
