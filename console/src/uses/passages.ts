import type { UsedWordsFragment } from "#operations";

/** Words of a reply, with every use that lies in them. Positions count code points. */
export type Passage<Use = UsedWordsFragment> = { start: number; end: number; uses: Use[] };

export const TONES = { DRAWS_ON: "teal", CONTRADICTS: "red" } as const;

/** Joins the uses that overlap, so that each word is underlined once. */
export function passagesOf<Use extends UsedWordsFragment>(uses: Use[]): Passage<Use>[] {
  const passages: Passage<Use>[] = [];
  for (const use of uses.toSorted((one, other) => one.start - other.start)) {
    const last = passages.at(-1);
    if (last && use.start < last.end) {
      last.end = Math.max(last.end, use.end);
      last.uses.push(use);
    } else passages.push({ start: use.start, end: use.end, uses: [use] });
  }
  return passages;
}

export function holds({ start, end }: Passage, position: number | undefined): boolean {
  return position !== undefined && start <= position && position < end;
}

/** Going against one memory matters more than drawing on another. */
export function relationOf({ uses }: Passage): UsedWordsFragment["relation"] {
  return uses.some(({ relation }) => relation === "CONTRADICTS") ? "CONTRADICTS" : "DRAWS_ON";
}
