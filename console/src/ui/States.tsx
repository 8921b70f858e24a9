/** What a view shows when it has nothing else to: loading, failed or empty. */
import { CircleAlert, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { retryFailed } from "../api/client";
import type { List } from "../api/reading";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { Button } from "./Button";
import { messageOf } from "./Toasts";

type Read<Data> = { data: Data | undefined; error: Error | null };

export function Loading() {
  return (
    <output className="skeleton" aria-label={useCommon().loading}>
      <span />
      <span />
      <span />
    </output>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function NoMatch() {
  const words = useCommon();
  return (
    <Empty icon={SearchX} title={words.noMatch}>
      <p>{words.noMatchHint}</p>
    </Empty>
  );
}

export function Failed({ error }: { error: unknown }) {
  const words = useCommon();
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title={words.failed}>
        <p>{messageOf(error)}</p>
        <Button onClick={retryFailed}>{words.retry}</Button>
      </Empty>
    </div>
  );
}

export function Refused({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <p className="notice red" role="alert">
      {messageOf(error)}
    </p>
  );
}

/** What was loaded stays on screen if reading it again fails, since it may hold an edit in progress. */
export function Loaded<Data>({ query, children }: { query: Read<Data>; children: (data: Data) => ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failed error={query.error} /> : <Loading />;
}

type ListedProps<Item> = { list: List<Item>; empty: ReactNode; children: (items: Item[]) => ReactNode };

export function Listed<Item>({ list, empty, children }: ListedProps<Item>) {
  const { query, items, total } = list;
  const words = useCommon();
  const format = useFormat();
  return (
    <Loaded query={query}>
      {() => (
        <>
          {items.length ? children(items) : empty}
          <Refused error={query.error} />
          {query.hasNextPage && (
            <div className="more">
              <Button look="quiet" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                {words.showMore}
              </Button>
              {total > 0 && <span>{words.showing(format.number(items.length), format.number(total))}</span>}
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
