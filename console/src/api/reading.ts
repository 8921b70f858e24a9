import type { PagingFragment } from "#operations";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { type Operation, request } from "./client";
import { queryClient } from "./connection";

type ReadOptions = {
  /** Keeps the last answer on screen while changed variables load. */
  filtered?: boolean;
  enabled?: boolean;
  /** "static" is read once, and not again at a refresh. */
  staleTime?: number | "static";
  gcTime?: number;
  refetchInterval?: number;
};

export function useRead<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  { filtered = false, ...options }: ReadOptions = {},
) {
  return useQuery({
    queryKey: [operation, variables],
    queryFn: () => request(operation, variables),
    placeholderData: filtered ? keepPreviousData : undefined,
    ...options,
  });
}

/** Gives `useRead` an answer that came another way, to show until it has read its own. */
export function prime<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  answer: NoInfer<Result>,
): void {
  queryClient.setQueryData([operation, variables], answer);
}

/** A search has no total. */
export type Connection<Item> = { nodes: Item[]; totalCount?: number; pageInfo: PagingFragment };

type ListOptions = ReadOptions & {
  /** For an operation that pages with `last` and `before`. Its items come out in reverse. */
  fromEnd?: boolean;
  /** For an operation that takes a `$size`: a first page smaller than its default. */
  firstSize?: number;
};

export type List<Item> = ReturnType<typeof useList<unknown, { cursor?: string }, Connection<Item>>>;

/** A list that grows a page at a time. The operation takes a `$cursor`, and `pick` finds its connection. */
export function useList<Result, Variables extends { cursor?: string | null }, Page extends Connection<unknown>>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  pick: (result: Result) => Page | null | undefined,
  { fromEnd = false, filtered = false, firstSize, ...options }: ListOptions = {},
) {
  const query = useInfiniteQuery({
    queryKey: [operation, variables],
    async queryFn({ pageParam: cursor }) {
      return pick(await request(operation, { ...variables, cursor, size: cursor ? undefined : firstSize })) ?? null;
    },
    initialPageParam: null as string | null,
    getNextPageParam(page) {
      if (fromEnd) return page?.pageInfo.hasPreviousPage ? page.pageInfo.startCursor : null;
      return page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
    },
    placeholderData: filtered ? keepPreviousData : undefined,
    ...options,
  });
  const pages = query.data?.pages.filter((page) => page !== null) ?? [];
  const items: Page["nodes"][number][] = pages.flatMap((page) => (fromEnd ? page.nodes.toReversed() : page.nodes));
  return { query, items, firstPage: pages.at(0), total: pages[0]?.totalCount ?? 0 };
}
