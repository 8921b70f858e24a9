import { Upload } from "lucide-react";
import { type ChangeEvent, useRef, useState } from "react";
import { Link } from "react-router";
import { agentPath, useId } from "../paths";
import { AskBeforeLeaving } from "../ui/Asking";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { Refused } from "../ui/States";
import { Choices, choicesIn } from "./Choices";
import { Contents, Outcome } from "./Findings";
import { FileChanged, type Progress, type Report } from "./upload";
import { type Import, useImport } from "./useImport";
import { useWords } from "./words";
import "./import.css";

function Running({ progress, stop }: { progress: Progress | undefined; stop: () => void }) {
  const words = useWords();
  const step = words.steps[progress?.step ?? "Sending"];
  return (
    <section className="card padded stack import-step">
      <div className="toolbar">
        <output>{step}</output>
        <Button onClick={stop}>{words.stop}</Button>
      </div>
      <progress aria-label={step} max={progress?.total || 1} value={progress?.total ? progress.done : undefined} />
      <p className="muted">{words.keepOpen}</p>
    </section>
  );
}

function Problem({ error: { message, line, question } }: { error: NonNullable<Report["error"]> }) {
  const words = useWords();
  if (!question) {
    return (
      <p className="notice red" role="alert" lang="en">
        {message}
      </p>
    );
  }
  return (
    <p className="notice amber" role="alert">
      {line && words.line(line)} {words.questions[question.about](question.found)}
    </p>
  );
}

function Failure({ error }: { error: unknown }) {
  const words = useWords();
  if (!(error instanceof FileChanged)) return <Refused error={error} />;
  return (
    <p className="notice amber" role="alert">
      {words.fileChanged}
    </p>
  );
}

function FileImport({ file, job }: { file: File; job: Import }) {
  const words = useWords();
  const agentId = useId("agentId");
  const { run, questions, importing, start, stop, forget } = job;
  const [all, setAll] = useState(false);
  const [answered, setAnswered] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const send = (dryRun: boolean) => void start(file, choicesIn(form.current), dryRun);
  const running = run?.state === "running";
  const result = run?.result;
  const hasNews = result && result.messages + result.facts > 0;
  const finished = result && !(result.dryRun && hasNews);

  function onChange() {
    setAnswered(true);
    // What was checked under other choices no longer says what an import would do.
    forget();
  }

  return (
    <>
      {(importing || (answered && !finished)) && (
        <AskBeforeLeaving loss={importing ? words.leavingStops : words.leavingForgets} />
      )}
      <form
        ref={form}
        className="card padded stack import-step"
        onChange={onChange}
        onSubmit={(event) => {
          event.preventDefault();
          send(true);
        }}
      >
        <h2>{words.howToRead}</h2>
        {run?.error && <Problem error={run.error} />}
        <Failure error={run?.failure} />
        {run && !run.dryRun && !running && !result && <output className="notice amber">{words.unfinished}</output>}
        <div inert={running}>
          <Choices questions={questions} all={all} />
        </div>
        <div className="toolbar">
          <Button look="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
            {words.allChoices}
          </Button>
          <Button type="submit" look={result ? "plain" : "primary"} busy={running}>
            {words.check}
          </Button>
        </div>
      </form>
      {run?.understood && <Contents understood={run.understood} />}
      {running && !result && <Running progress={run.progress} stop={stop} />}
      {result && (
        <section className="card padded stack import-step">
          <h2 aria-live="polite">{!hasNews ? words.nothingNew : result.dryRun ? words.wouldImport : words.imported}</h2>
          <Outcome result={result} />
          <div className="buttons">
            {result.dryRun && hasNews ? (
              <Button look="primary" icon={Upload} onClick={() => send(false)}>
                {words.import}
              </Button>
            ) : (
              <Link className="button plain" to={agentPath(agentId, "conversations")}>
                {words.seeUsers}
              </Link>
            )}
          </div>
        </section>
      )}
    </>
  );
}

function FilePicker({ job: { chosen, importing, choose } }: { job: Import }) {
  const words = useWords();

  function onChange({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (file) choose(file);
    // A browser reports no change when the file that the input holds is chosen again.
    target.value = "";
  }

  return (
    <div className="card padded stack import-step">
      <div className="file-picker">
        <label className="button plain">
          {words.chooseFile}
          <input type="file" title="" disabled={importing} onChange={onChange} />
        </label>
        <output>{chosen?.file.name}</output>
      </div>
      <p className="meta">{words.fileHint}</p>
    </div>
  );
}

export function ImportPage() {
  const words = useWords();
  const job = useImport(useId("agentId"));
  return (
    <Page title={words.import} lead={words.lead}>
      <FilePicker job={job} />
      {job.chosen && <FileImport key={job.chosen.number} file={job.chosen.file} job={job} />}
    </Page>
  );
}
