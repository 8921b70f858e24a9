import {
  JobsDocument,
  type JobsQuery,
  type JobState,
  JobTotalsDocument,
  RerunFailedJobsDocument,
  RerunJobDocument,
  RunHarvestDocument,
} from "#operations";
import { ListChecks, RotateCw, Sprout } from "lucide-react";
import { Link } from "react-router";
import { change } from "../api/client";
import { useList, useRead } from "../api/reading";
import { useWords as useHealthWords } from "../health/words";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";
import { TurnLink } from "../memory/Links";
import { agentPath, useId, userPath } from "../paths";
import { ActionButton } from "../ui/Button";
import { Segmented } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Figures, Page } from "../ui/Page";
import { Empty, Listed } from "../ui/States";
import { nameOf, Pill, Prose } from "../ui/Text";
import { toast } from "../ui/Toasts";
import { useAgent } from "./useAgent";
import { useWords } from "./words";

type Job = NonNullable<JobsQuery["agent"]>["jobs"]["nodes"][number];

const VIEWS = ["all", "pending", "failed"] as const;
const STATES: Record<(typeof VIEWS)[number], JobState[] | null> = {
  all: null,
  pending: ["QUEUED", "RUNNING", "RETRYING"],
  failed: ["FAILED"],
};
const TONES = { QUEUED: "blue", RUNNING: "blue", RETRYING: "amber", DONE: "green", FAILED: "red" } as const;

function Subject({ subject }: Pick<Job, "subject">) {
  const common = useCommon();
  const agentId = useId("agentId");
  switch (subject.__typename) {
    case "Turn":
      return (
        <>
          {subject.session.user && <span className="one-line">{nameOf(subject.session.user)}</span>}
          <TurnLink turn={subject} />
        </>
      );
    case "Session":
      return (
        <>
          {subject.user && <span className="one-line">{nameOf(subject.user)}</span>}
          <Link className="link" to={agentPath(agentId, `sessions/${subject.id}`)}>
            {common.session(subject.number)}
          </Link>
        </>
      );
    case "User":
      return (
        <Link className="link one-line" to={userPath(agentId, subject.id)}>
          {nameOf(subject)}
        </Link>
      );
    default:
      return null;
  }
}

function JobRow({ job }: { job: Job }) {
  const words = useWords().jobs;
  const { reasons } = useHealthWords().rejected;
  const format = useFormat();
  return (
    <tr>
      <td className="filling">
        <strong>{words.kinds[job.kind]}</strong>
        <div className="meta">
          <Subject subject={job.subject} />
          {job.attempts > 1 && <span>{words.attempts(job.attempts)}</span>}
          {job.rejections.length > 0 && (
            <span title={job.rejections.map((each) => reasons[each]).join("\n")}>
              {words.rejected(job.rejections.length)}
            </span>
          )}
        </div>
        {job.error && <Prose className="job-error" text={job.error} most={160} />}
      </td>
      <td>
        <div className="job-state">
          <Pill tone={job.outcome === "NOTHING_TO_REMEMBER" ? "grey" : TONES[job.state]}>
            {job.outcome ? words.outcomes[job.outcome] : words.states[job.state]}
          </Pill>
          {job.state === "FAILED" && (
            <ActionButton icon={RotateCw} label={words.rerun} action={() => change(RerunJobDocument, { id: job.id })} />
          )}
        </div>
      </td>
      <td className="numeric wide-only">
        {typeof job.durationMs === "number" ? format.duration(job.durationMs) : "–"}
      </td>
      <td className="numeric wide-only">{job.tokensUsed ? format.number(job.tokensUsed) : "–"}</td>
      <td className="numeric wide-only muted">{format.moment(job.createdAt)}</td>
    </tr>
  );
}

export function Jobs() {
  const { pages, show, jobs: words } = useWords();
  const id = useId("agentId");
  const agent = useAgent();
  const [shown, setShown] = useParameter("show", { replace: true });
  const view = VIEWS.find((each) => each === shown) ?? "all";
  const totals = useRead(JobTotalsDocument, { id }).data?.agent?.jobTotals;
  const jobs = useList(JobsDocument, { id, state: STATES[view] }, (result) => result.agent?.jobs, { fromEnd: true });
  const anyFailed = Boolean(agent?.failedJobCount);

  async function harvest() {
    await change(RunHarvestDocument, { id });
    toast({ text: words.harvestQueued });
  }

  const harvestNow = (
    <ActionButton icon={Sprout} action={harvest}>
      {words.harvest}
    </ActionButton>
  );
  const nothing = (
    <Empty icon={ListChecks} title={words.empty}>
      <p>{words.emptyHint}</p>
    </Empty>
  );
  return (
    <Page title={pages.jobs} lead={words.lead} actions={harvestNow}>
      <Figures
        className="card"
        figures={[
          { label: words.views.pending, value: agent?.pendingJobCount },
          { label: words.views.failed, value: agent?.failedJobCount, alarming: anyFailed },
          { label: words.states.DONE, value: totals?.done },
          { label: words.tokens, value: totals?.tokensUsed },
        ]}
      />
      <div className="toolbar">
        <Segmented
          label={show}
          value={view}
          onChange={setShown}
          options={VIEWS.map((value) => ({ value, label: words.views[value] }))}
        />
        {anyFailed && (
          <ActionButton icon={RotateCw} action={() => change(RerunFailedJobsDocument, { id })}>
            {words.rerunAll}
          </ActionButton>
        )}
      </div>
      <div className="card">
        <Listed list={jobs} empty={nothing}>
          {(items) => (
            <table>
              <thead>
                <tr>
                  <th>{words.job}</th>
                  <th>{words.state}</th>
                  <th className="numeric wide-only">{words.took}</th>
                  <th className="numeric wide-only">{words.tokens}</th>
                  <th className="numeric wide-only">{words.queued}</th>
                </tr>
              </thead>
              <tbody>
                {items.map((job) => (
                  <JobRow key={job.id} job={job} />
                ))}
              </tbody>
            </table>
          )}
        </Listed>
      </div>
    </Page>
  );
}
