/** Keeps the screen current. An event only says that something changed: the views read it for themselves. */
import {
  AgentDocument,
  AgentFiguresDocument,
  JobsChangedDocument,
  JobsDocument,
  JobTotalsDocument,
  MemoryChangedDocument,
  ReviewsDocument,
  SessionDocument,
  TranscriptDocument,
  TurnsChangedDocument,
  UserDocument,
  UsersDocument,
} from "#operations";
import { useEffect } from "react";
import { hasCode, type Operation, refresh, stream } from "./client";

const PAUSE_MS = 700;
const RECONNECT_MS = 3000;
const MOVED_BY_JOBS = [
  AgentDocument,
  JobsDocument,
  ReviewsDocument,
  UserDocument,
  UsersDocument,
  AgentFiguresDocument,
  JobTotalsDocument,
];

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs `work` after a pause, once for all the calls that came meanwhile, and never twice at a time. */
function coalesced(work: () => Promise<void>): () => void {
  let waiting = false;
  let queue = Promise.resolve();
  return () => {
    if (waiting) return;
    waiting = true;
    queue = queue.then(async () => {
      await sleep(PAUSE_MS);
      waiting = false;
      await work();
    });
  };
}

const updateEverything = coalesced(() => refresh());
const updateTurns = coalesced(() => refresh([TranscriptDocument, SessionDocument, UserDocument]));
const updateJobs = coalesced(() => refresh(MOVED_BY_JOBS));
const updateTranscript = coalesced(() => refresh([TranscriptDocument]));

/** Each subscription begins with an event, which makes up for whatever was missed before it. */
function watch(operation: Operation<unknown, { id: string }>, id: string, update: () => void): () => void {
  const controller = new AbortController();
  const { signal } = controller;
  void (async () => {
    while (!signal.aborted) {
      try {
        for await (const _ of stream(operation, { id }, signal)) update();
      } catch (error) {
        if (hasCode(error, "NOT_FOUND") || hasCode(error, "FORBIDDEN")) return;
      }
      await sleep(RECONNECT_MS);
    }
  })();
  return () => controller.abort();
}

/** Of a user or of an agent. */
export function useLiveMemory(ownerId: string | undefined): void {
  useEffect(() => (ownerId ? watch(MemoryChangedDocument, ownerId, updateEverything) : undefined), [ownerId]);
}

/** Of a user, or of an agent's sessions that have none. */
export function useLiveTurns(ownerId: string | undefined): void {
  useEffect(() => (ownerId ? watch(TurnsChangedDocument, ownerId, updateTurns) : undefined), [ownerId]);
}

export function useLiveJobs(agentId: string): void {
  useEffect(() => watch(JobsChangedDocument, agentId, updateJobs), [agentId]);
}

/** A job finds a reply's uses, and changes no memory. So a transcript follows the jobs while it awaits some. */
export function useLiveUses(agentId: string, awaited: boolean): void {
  useEffect(() => (awaited ? watch(JobsChangedDocument, agentId, updateTranscript) : undefined), [agentId, awaited]);
}
