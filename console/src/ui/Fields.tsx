import { type LucideIcon, Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useId, useState } from "react";

type Option<Value> = { value: Value; label: string; icon?: LucideIcon };
type SegmentedProps<Value> = { label: string; value: Value; options: Option<Value>[]; onChange: (to: Value) => void };

/** Radio buttons that look like a switch. An option with an icon shows only that. */
export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>) {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map(({ icon: Icon, ...option }) => (
        <label key={option.value} title={Icon && option.label}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {Icon && <Icon aria-hidden />}
          <span className={Icon && "unseen"}>{option.label}</span>
        </label>
      ))}
    </div>
  );
}

/** Reports what was typed once the typing pauses. */
export function SearchBox({
  label,
  value,
  longest = 200,
  onChange,
}: {
  label: string;
  value: string;
  longest?: number;
  onChange: (to: string) => void;
}) {
  const [typed, setTyped] = useState<string>();
  const report = useEffectEvent(onChange);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => report(typed), 200);
    return () => clearTimeout(timer);
  }, [typed]);
  if (typed === value) setTyped(undefined);
  return (
    <div className="search">
      <Search aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={longest}
        value={typed ?? value}
        onChange={(event) => setTyped(event.target.value)}
      />
    </div>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}
