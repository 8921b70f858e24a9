/** What a builder can do to a memory. */
import {
  AddFactDocument,
  DeleteCommitmentDocument,
  DeleteFactDocument,
  EditFactDocument,
  EditTrajectoryDocument,
  type FactAddInput,
  ReinstateFactDocument,
  RestoreCommitmentDocument,
  RestoreFactDocument,
} from "#operations";
import { change } from "../api/client";
import type { Writing } from "../ui/Editor";
import { toast } from "../ui/Toasts";
import { hasExpired } from "./expiry";
import { useWords } from "./words";

type Deletable = { __typename: "Fact" | "Commitment"; id: string; text: string };

export type Revise = (writing: Writing, revision: number | undefined) => Promise<void>;

function warnIfHeld(memory: { quarantined: boolean } | null | undefined): void {
  if (memory?.quarantined) toast({ text: useWords.now().held, failure: true });
}

export async function addFact(input: FactAddInput): Promise<void> {
  warnIfHeld((await change(AddFactDocument, { input })).fact);
}

export function reinstateFact(id: string): Promise<unknown> {
  return change(ReinstateFactDocument, { id });
}

/** Says so if the new text will reach no prompt. */
export function reviseFact(id: string): Revise {
  return async (writing, revision) => {
    const { fact } = await change(EditFactDocument, { id, revision, ...writing });
    const words = useWords.now();
    warnIfHeld(fact);
    if (fact?.status === "CONTRADICTED")
      toast({ text: words.savedContradicted, offer: { label: words.reinstate, take: () => reinstateFact(id) } });
    if (fact && hasExpired(fact)) toast({ text: words.savedExpired, failure: true });
  };
}

export function reviseTrajectory(userId: string): Revise {
  return async (writing, revision) =>
    warnIfHeld((await change(EditTrajectoryDocument, { userId, revision, ...writing })).trajectory);
}

export function restoreMemory({ __typename: kind, id }: Deletable): Promise<unknown> {
  return change(kind === "Fact" ? RestoreFactDocument : RestoreCommitmentDocument, { id });
}

export async function deleteMemory(memory: Deletable): Promise<void> {
  const { __typename: kind, id } = memory;
  await change(kind === "Fact" ? DeleteFactDocument : DeleteCommitmentDocument, { id });
  offerToRestore(memory);
}

export function offerToRestore(memory: Deletable): void {
  toast({ text: useWords.now().deleted[memory.__typename], subject: memory.text, undo: () => restoreMemory(memory) });
}
