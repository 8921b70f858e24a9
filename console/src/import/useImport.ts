import { useEffect, useRef, useState } from "react";
import { refresh } from "../api/client";
import { type Question, type Report, upload } from "./upload";

type Run = Report & { state: "running" | "ended" | "stopped"; dryRun: boolean; failure?: unknown };

export type Import = ReturnType<typeof useImport>;

/** The chosen file, the latest run on it, and every question that it has raised. A run stops when its page is left. */
export function useImport(agentId: string) {
  const [chosen, setChosen] = useState<{ file: File; number: number }>();
  const [run, setRun] = useState<Run>();
  const [questions, setQuestions] = useState<Question[]>([]);
  const current = useRef<AbortController>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  function ask(question: Question) {
    const differs = ({ about, found }: Question) => about !== question.about || found !== question.found;
    setQuestions((earlier) => (earlier.every(differs) ? [...earlier, question] : earlier));
  }

  async function start(file: File, choices: string[][], dryRun: boolean) {
    current.current?.abort();
    const { signal } = (current.current = new AbortController());
    const note = (news: Partial<Run>) => signal.aborted || setRun((sofar) => sofar && { ...sofar, ...news });
    setRun((checked) => ({ state: "running", dryRun, understood: dryRun ? undefined : checked?.understood }));
    try {
      for await (const report of upload(agentId, file, [...choices, ["dry_run", String(dryRun)]], signal)) {
        note(report);
        if (report.error?.question) ask(report.error.question);
      }
      note({ state: "ended" });
    } catch (failure) {
      note({ state: "ended", failure });
    }
    if (!dryRun) await refresh();
  }

  function choose(file: File) {
    setChosen({ file, number: (chosen?.number ?? 0) + 1 });
    setQuestions([]);
    void start(file, [], true);
  }

  function stop() {
    current.current?.abort();
    setRun((sofar) => sofar && { ...sofar, state: "stopped" });
  }

  const importing = run?.state === "running" && !run.dryRun && !run.result;
  return { chosen, run, questions, importing, choose, start, stop, forget: () => setRun(undefined) };
}
