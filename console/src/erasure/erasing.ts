import {
  EraseAgentDocument,
  EraseCommitmentDocument,
  EraseFactDocument,
  EraseUserDocument,
  type ErasureSubjectQuery,
} from "#operations";
import { change } from "../api/client";
import { queryClient } from "../api/connection";
import { discardDrafts } from "../ui/drafts";
import { dismissToasts } from "../ui/Toasts";

const KINDS = ["Fact", "Commitment", "User", "Agent"] as const;

export type Subject = Extract<ErasureSubjectQuery["node"], { label: string }>;

export function isErasable<Node extends { __typename: string }>(
  node: Node | null | undefined,
): node is Node & { __typename: Subject["__typename"] } {
  return KINDS.some((kind) => kind === node?.__typename);
}

export function isOwner({ __typename: kind }: { __typename: string }): boolean {
  return kind === "User" || kind === "Agent";
}

export async function erase({ __typename: kind, id }: Subject, alsoRedact?: string[]): Promise<void> {
  if (kind === "User" || kind === "Agent")
    await change(kind === "User" ? EraseUserDocument : EraseAgentDocument, { id });
  else await change(kind === "Fact" ? EraseFactDocument : EraseCommitmentDocument, { id, alsoRedact });
  discardDrafts(isOwner({ __typename: kind }) ? undefined : id);
  // A replay's draft and its answers may repeat the words from any line of a prompt.
  discardDrafts("replay");
  queryClient.getMutationCache().clear();
  dismissToasts();
  // A view that was left earlier would show its old answer, text and all, until it had read again.
  await queryClient.resetQueries({ type: "inactive" });
}
