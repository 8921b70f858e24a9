/** An agent's settings as a form: what is stored, under what has been typed over it. */
import type { AgentSettingsQuery, AgentUpdateInput, PersonalKind } from "#operations";
import { useDraft } from "../ui/drafts";

export type Agent = NonNullable<AgentSettingsQuery["agent"]>;
export type Values = ReturnType<typeof valuesOf>;
export type Name = keyof Values;
export type Form = ReturnType<typeof useSettings>;

/** For each field that was changed, its text and the stored text that it was typed over. */
type Changes = Partial<Record<Name, { text: string; over: string }>>;

export const [ON, OFF] = ["☑", "☐"];

const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.trim());

const READERS: { [Field in Name]: (text: string) => AgentUpdateInput[Field] } = {
  name: (text) => text,
  instructions: (text) => text,
  typeLabel: (text) => text.trim() || null,
  model: (text) => text.trim() || null,
  memoryGuidance: (text) => text,
  neverRemember: (text) => linesOf(text) as PersonalKind[],
  neverRememberPatterns: linesOf,
  trustedTools: linesOf,
  findsUses: (text) => text === ON,
  usersManageMemory: (text) => text === ON,
};

export function valuesOf(agent: Agent | undefined) {
  return {
    name: agent?.name ?? "",
    instructions: agent?.instructions ?? "",
    typeLabel: agent?.typeLabel ?? "",
    model: agent?.model ?? "",
    memoryGuidance: agent?.memoryGuidance ?? "",
    neverRemember: agent?.neverRemember.toSorted().join("\n") ?? "",
    neverRememberPatterns: agent?.neverRememberPatterns.join("\n") ?? "",
    trustedTools: agent?.trustedTools.join("\n") ?? "",
    findsUses: agent?.findsUses ? ON : OFF,
    usersManageMemory: agent?.usersManageMemory ? ON : OFF,
  };
}

/** With no agent, it is the form for a new one. */
export function useSettings(agent?: Agent) {
  const stored = valuesOf(agent);
  const [changes = {}, setChanges] = useDraft<Changes>(`${agent?.id ?? "new agent"} settings`);
  const changed = Object.entries(changes) as [Name, { text: string; over: string }][];
  const textOf = (name: Name) => changes[name]?.text ?? stored[name];

  function type(name: Name, text: string) {
    const { [name]: before, ...others } = changes;
    const all = text === stored[name] ? others : { ...others, [name]: { text, over: before?.over ?? stored[name] } };
    setChanges(Object.keys(all).length ? all : undefined);
  }

  return {
    textOf,
    type,
    field: (name: Name) => ({
      name,
      value: textOf(name),
      onChange: (event: { target: { value: string } }) => type(name, event.target.value),
    }),
    unsaved: changed.length > 0,
    input: Object.fromEntries(changed.map(([name, { text }]) => [name, READERS[name](text)])) as AgentUpdateInput,
    /** The changed fields that someone else has changed too, given what is stored now. */
    clashesWith: (now: Values) =>
      changed.filter(([name, { text, over }]) => now[name] !== over && now[name] !== text).map(([name]) => name),
    typeOver: (now: Values) =>
      setChanges(Object.fromEntries(changed.map(([name, { text }]) => [name, { text, over: now[name] }]))),
    /** Keeps only what has been typed since this render. */
    saved: () =>
      setChanges((since = {}) => {
        const later = (Object.keys(since) as Name[]).filter((name) => since[name] !== changes[name]);
        const kept = later.map((name) => [name, { ...since[name], over: textOf(name) }]);
        return kept.length ? Object.fromEntries(kept) : undefined;
      }),
    discard: () => setChanges(undefined),
  };
}
