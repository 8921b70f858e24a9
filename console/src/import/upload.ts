/** Sends a file to the import route, and reads the lines that it answers with. */
import { ApiError } from "../api/client";
import { connection } from "../api/connection";

export type Question = {
  about: "user" | "severalUsers" | "agent" | "role" | "dateOrder" | "timeZone" | "time" | "columns" | "encoding";
  found: string;
  options: string[];
};

export type Understood = Record<"users" | "conversations" | "messages" | "facts", number> & {
  formats: string[];
  span: [string, string] | null;
  sample: { user: string; role: "USER" | "ASSISTANT" | "TOOL"; at: string | null; text: string }[];
};

export type Result = Record<"sessions" | "messages" | "facts" | "knownMessages" | "knownFacts", number> & {
  dryRun: boolean;
  model: string | null;
  modelCalls: number;
  remarks: string[];
};

export type Progress = { step: "Reading" | "Comparing" | "Importing"; done: number; total: number | null };

/** A line has one of these. */
export type Report = {
  progress?: Progress;
  understood?: Understood;
  result?: Result;
  error?: { code: string; message: string; line?: number | null; question?: Question | null };
};

/** A browser will not read a file that has been saved again, moved or deleted since it was chosen. */
export class FileChanged extends Error {}

/** Such a file fails a request just as a server that is down does, so it is tried first. */
async function checkUnchanged(file: File): Promise<void> {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new FileChanged();
  }
}

export async function* upload(agentId: string, file: File, parameters: string[][], signal: AbortSignal) {
  await checkUnchanged(file);
  const query = new URLSearchParams([...parameters, ["name", file.name]]);
  const address = `/agents/${encodeURIComponent(agentId)}/imports?${query}`;
  const response = await connection().fetch(address, { method: "POST", body: file, signal });
  if (!response.ok || !response.body) throw new ApiError((await response.json()).errors[0]);
  let rest = "";
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let last: Report = {};
  // oxlint-disable-next-line no-await-in-loop -- A stream is read in order.
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield (last = JSON.parse(line) as Report);
  }
  if (!last.result && !last.error) throw new Error("The answer was cut short.");
}
