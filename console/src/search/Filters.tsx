import { type SearchFilter, UsedMemoryDocument } from "#operations";
import { X } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link, useSearchParams } from "react-router";
import { useRead } from "../api/reading";
import { useVocabulary } from "../language/vocabulary";
import { tracePath, useId } from "../paths";
import { Button } from "../ui/Button";
import { Field } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { useWords } from "./words";

const ROLES = ["ASSISTANT", "USER", "TOOL"] as const;
const RATINGS = ["DOWN", "UP"] as const;

/** The start of a day in the browser's time zone, or of some day after it. */
function midnight(day: string | null, daysLater = 0): string | undefined {
  const moment = new Date(`${day}T00:00`);
  moment.setDate(moment.getDate() + daysLater);
  return moment.getFullYear() >= 1000 && moment.getFullYear() < 9999 ? moment.toISOString() : undefined;
}

/** The filter that the address holds. */
export function useFilter(): SearchFilter {
  const [parameters] = useSearchParams();
  return {
    kind: parameters.get("in") === "MEMORY" ? "MEMORY" : undefined,
    role: ROLES.find((role) => role === parameters.get("in")),
    rating: RATINGS.find((rating) => rating === parameters.get("rating")),
    since: midnight(parameters.get("from")),
    until: midnight(parameters.get("to"), 1),
    usedMemoryId: parameters.get("used") || undefined,
  };
}

function Choice({ name, label, options }: { name: string; label: string; options: Record<string, string> }) {
  const [value, setValue] = useParameter(name, { replace: true });
  return (
    <Field label={label}>
      <select value={value ?? ""} onChange={(event) => setValue(event.target.value)}>
        {Object.entries(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

function Day({ name }: { name: "from" | "to" }) {
  const [value, setValue] = useParameter(name, { replace: true });
  const input = useRef<HTMLInputElement>(null);
  // It follows the address, except while it is typed in: half a date has no value, and would be wiped.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value ?? "";
  }, [value]);
  return (
    <Field label={useWords()[name]}>
      <input ref={input} type="date" onChange={(event) => setValue(event.target.value)} />
    </Field>
  );
}

function UsedMemory({ id, onRemove }: { id: string; onRemove: () => void }) {
  const words = useWords();
  const memory = useRead(UsedMemoryDocument, { id }).data?.node;
  return (
    <div className="notice blue used-memory">
      <p>
        {words.used}{" "}
        <Link className="link" to={tracePath(useId("agentId"), id)} dir="auto">
          {memory && "text" in memory ? memory.text : id}
        </Link>
      </p>
      <Button icon={X} label={words.anyMemory} onClick={onRemove} />
    </div>
  );
}

export function Filters() {
  const words = useWords();
  const [used, setUsed] = useParameter("used");
  return (
    <>
      <div className="search-filters">
        <Choice name="in" label={words.among} options={words.places} />
        <Choice name="rating" label={words.rating} options={{ "": words.anyRating, ...useVocabulary().rating }} />
        <Day name="from" />
        <Day name="to" />
      </div>
      {used && <UsedMemory id={used} onRemove={() => setUsed(null)} />}
    </>
  );
}
