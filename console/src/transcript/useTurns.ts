import { TranscriptDocument, type TranscriptQueryVariables } from "#operations";
import { useInfiniteQuery } from "@tanstack/react-query";
import { request } from "../api/client";

/** Where a transcript opens. Opening it at the same place again takes a new `visit`. */
export type Opening = { at: "first" | "latest" | { turnId: string }; visit: number };

type Slice = Omit<TranscriptQueryVariables, "id">;

const PAGE_SIZE = 20;
const MOST_PAGES = 5;

function firstSlice({ at }: Opening): Slice {
  if (at === "first") return {};
  return at === "latest" ? { last: PAGE_SIZE } : { around: at.turnId };
}

/** A window on a user's or a session's turns. Pages drop off its far end, so its size never depends on theirs. */
export function useTurns(ownerId: string, opening: Opening) {
  return useInfiniteQuery({
    queryKey: [TranscriptDocument, ownerId, opening],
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
