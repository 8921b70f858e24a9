import { TranscriptDocument, type TranscriptQueryVariables } from "#operations";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useId } from "react";
import { request } from "../api/client";

export type Place = "first" | "latest" | { turnId: string };

type Slice = Omit<TranscriptQueryVariables, "id">;

const PAGE_SIZE = 20;
const MOST_PAGES = 5;

function firstSlice(at: Place): Slice {
  if (at === "first") return {};
  return at === "latest" ? { last: PAGE_SIZE } : { around: at.turnId };
}

/** A window on a user's or a session's turns. Pages drop off its far end, so its size never depends on theirs. */
export function useTurns(ownerId: string, opening: Place) {
  // A window moves as it is scrolled, so two that opened at the same place cannot share their pages.
  const windowId = useId();
  return useInfiniteQuery({
    queryKey: [TranscriptDocument, ownerId, windowId],
    async queryFn({ pageParam }) {
      const { node } = await request(TranscriptDocument, { id: ownerId, ...pageParam });
      return node && "turns" in node ? node.turns : null;
    },
    initialPageParam: firstSlice(opening),
    getNextPageParam: (page): Slice | null => (page?.pageInfo.hasNextPage ? { after: page.pageInfo.endCursor } : null),
    getPreviousPageParam: (page): Slice | null =>
      page?.pageInfo.hasPreviousPage ? { last: PAGE_SIZE, before: page.pageInfo.startCursor } : null,
    maxPages: MOST_PAGES,
    gcTime: 0,
  });
}
