import type { ItemFragment, WordedItemFragment } from "#operations";
import type { ReactNode } from "react";
import { TraceLink, TurnLink } from "../memory/Links";
import { Since, TextNow } from "../memory/Pills";
import { Prose } from "../ui/Text";

type Props = { item: ItemFragment; text: string; revision?: number | null; labels?: ReactNode; children?: ReactNode };

export function textOf(item: WordedItemFragment): string {
  return "text" in item ? item.text : "name" in item ? item.name : item.id;
}

/** Something that a prompt had or nearly had, with the way to where it came from. */
export function ItemRow({ item, text, revision, labels, children }: Props) {
  const memory = "revision" in item ? item : undefined;
  return (
    <li className="memory-row item-row">
      <div>
        <Prose text={text} most={360} />
        {memory && <TextNow memory={memory} revision={revision} />}
        {children}
      </div>
      <div className="meta">
        {memory && <Since memory={memory} revision={revision} />}
        {labels}
        {item.__typename === "Message" && <TurnLink turn={item.turn} />}
        {item.__typename !== "Message" && item.__typename !== "Reference" && <TraceLink id={item.id} />}
      </div>
    </li>
  );
}
