import { useEffect, useRef, useState } from "react";
import { refresh } from "../api/client";
import { type Question, type Report, upload } from "./upload";

type Run = Report & { state: "running" | "ended" | "stopped"; dryRun: boolean; failure?: unknown };

/** The latest run on a file, and every question that the file has raised. A run stops when its page is left. */
export function useImport(agentId: string, file: File) {
  const [run, setRun] = useState<Run>();
  const [questions, setQuestions] = useState<Question[]>([]);
  const current = useRef<AbortController>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  function ask(question: Question) {
    const differs = ({ about, found }: Question) => about !== question.about || found !== question.found;
    setQuestions((earlier) => (earlier.every(differs) ? [...earlier, question] : earlier));
  }

  async function start(choices: string[][], dryRun: boolean) {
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

  function stop() {
    current.current?.abort();
    setRun((sofar) => sofar && { ...sofar, state: "stopped" });
  }

  return { run, questions, start, stop, forget: () => setRun(undefined) };
}
