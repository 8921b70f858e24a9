/** The controls that settle what a file leaves open. Each is hidden until it is asked for, and then stays. */
import { type ReactNode, useId } from "react";
import { Field } from "../ui/Fields";
import type { Question } from "./upload";
import { useWords } from "./words";

const COLUMNS = ["role", "text", "user", "conversation", "time", "name"] as const;
const RAISED_BY: Record<(typeof COLUMNS)[number], Question["about"][]> = {
  role: ["columns", "role"],
  text: ["columns"],
  user: ["columns", "user"],
  conversation: ["columns"],
  time: ["columns", "time"],
  name: [],
};
const ROLES = ["user", "assistant", "tool", "skip"] as const;
const ZONES = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])];
const ENCODINGS = "utf-8 utf-16 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 mac-roman cp932 gb18030 big5 cp949";

/** The route's parameters. A control that is named `column=text` gives `column`, as `text=` and its value. */
export function choicesIn(form: HTMLFormElement | null): string[][] {
  return [...new FormData(form ?? undefined)].flatMap(([control, entry]) => {
    const [name = "", field] = control.split("=");
    const value = String(entry).trim();
    return value ? [[name, field ? `${field}=${value}` : value]] : [];
  });
}

type SelectProps = { label: string; name: string; unset: string; options: string[][] };

function Select({ label, name, unset, options }: SelectProps) {
  return (
    <Field label={label}>
      <select name={name}>
        <option value="">{unset}</option>
        {options.map(([value, text = value]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Choices({ questions, all }: { questions: Question[]; all: boolean }) {
  const words = useWords().choices;
  const headers = useId();
  const asked = (...topics: Question["about"][]) => questions.filter(({ about }) => topics.includes(about));
  const optionsFor = (topic: Question["about"]) => [...new Set(asked(topic).flatMap(({ options }) => options))];
  const upon = (topics: Question["about"][], control: ReactNode, key?: string) => (
    <div key={key} hidden={!all && asked(...topics).length === 0}>
      {control}
    </div>
  );
  const speakers = optionsFor("agent").map((speaker) => [`${speaker}=assistant`, speaker]);
  const orders = Object.entries(words.orders);
  const zones = ZONES.map((zone) => [zone]);
  const encodings = ENCODINGS.split(" ").map((encoding) => [encoding]);
  return (
    <div className="import-choices">
      {speakers.length > 0 && <Select label={words.agent} name="role" unset={words.choose} options={speakers} />}
      {asked("role").map(({ found }) => (
        <Select
          key={found}
          label={words.speaker(found)}
          name="role"
          unset={words.choose}
          options={ROLES.map((role) => [`${found}=${role}`, words.roles[role]])}
        />
      ))}
      {upon(
        ["user", "severalUsers"],
        <Field label={words.user} hint={words.userHint}>
          <input name="user" maxLength={512} autoComplete="off" />
        </Field>,
      )}
      {upon(
        ["severalUsers"],
        <label className="check">
          <input type="checkbox" name="column" value="user=" />
          {words.join}
        </label>,
      )}
      {upon(["dateOrder"], <Select label={words.order} name="date_order" unset={words.detect} options={orders} />)}
      {upon(["timeZone"], <Select label={words.zone} name="time_zone" unset={words.usersZone} options={zones} />)}
      {upon(["encoding"], <Select label={words.encoding} name="encoding" unset={words.detect} options={encodings} />)}
      {COLUMNS.map((field) =>
        upon(
          RAISED_BY[field],
          <Field label={words.columns[field]}>
            <input name={`column=${field}`} list={headers} placeholder={words.detect} autoComplete="off" />
          </Field>,
          field,
        ),
      )}
      <datalist id={headers}>
        {optionsFor("columns").map((header) => (
          <option key={header}>{header}</option>
        ))}
      </datalist>
    </div>
  );
}
