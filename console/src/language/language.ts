import { createPreference } from "../store";

export type Language = "en" | "es";

const browsers = navigator.languages.find((tag) => /^(en|es)\b/.test(tag))?.startsWith("es") ? "es" : "en";

export const language = createPreference<Language>("language", ["en", "es"], browsers, (chosen) => {
  document.documentElement.lang = chosen;
});

/** Makes a hook for one part's words. The type check fails if Spanish lacks any that English has. */
export function defineWords<Words>(words: { en: Words; es: NoInfer<Words> }) {
  const useWords = () => words[language.useValue()];
  return Object.assign(useWords, { now: () => words[language.get()] });
}

/** The browser's own regional form of a language, if it has one. */
export function localeOf(chosen: Language): string {
  return navigator.languages.map((tag) => tag.replace(/@.*/, "")).find((tag) => tag.startsWith(chosen)) ?? chosen;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString(localeOf(language.get()))} ${count === 1 ? one : many}`;
}
