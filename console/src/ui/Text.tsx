/** Small ways of showing stored text. None of them reads it as markup. */
import { type ReactNode, useState } from "react";
import { useCommon } from "../language/common";

export type Tone = "grey" | "green" | "amber" | "red" | "blue" | "violet" | "cyan" | "teal";

const TONES: Tone[] = ["teal", "blue", "violet", "amber", "cyan", "green"];

export function Pill({ tone = "grey", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span className={`pill ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Avatar({ name }: { name: string }) {
  const letters = (name.match(/[\p{L}\p{N}]+/gu) ?? ["?"]).slice(0, 2).map((word) => Array.from(word)[0]);
  const tone = TONES[Array.from(name).reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % TONES.length];
  return (
    <span className={`avatar ${tone}`} aria-hidden>
      {letters.join("").toUpperCase()}
    </span>
  );
}

type MarkedProps = { letters: string[]; from: number; to?: number; mark?: { start: number; end: number } };

/** A part of a text, with a highlight where it has one. The API counts code points, so it comes as those. */
export function Marked({ letters, from, to = letters.length, mark }: MarkedProps) {
  const part = (start: number, end: number) => letters.slice(Math.max(start, from), Math.min(end, to)).join("");
  const marked = mark && part(mark.start, mark.end);
  if (!mark || !marked) return part(from, to);
  return (
    <>
      {part(from, mark.start)}
      <mark>{marked}</mark>
      {part(mark.end, to)}
    </>
  );
}

type ProseProps = { text: string; most?: number; className?: string; render?: (shown: string) => ReactNode };

/** A text that may be very long, cut short until asked for. */
export function Prose({ text, most = 600, className = "", render = (shown) => shown }: ProseProps) {
  const words = useCommon();
  const [whole, setWhole] = useState(false);
  const long = text.length > most * 1.25;
  return (
    <p className={`prose ${className}`}>
      <span dir="auto">
        {render(long && !whole ? `${text.slice(0, most).replace(/[\s\ud800-\udbff]+$/, "")}…` : text)}
      </span>
      {long && (
        <button type="button" className="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? words.showLess : words.showMore}
        </button>
      )}
    </p>
  );
}

export function nameOf(user: { name?: string | null; externalId: string }): string {
  return user.name ?? user.externalId;
}
