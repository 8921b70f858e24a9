import { ApiError } from "./client";
import { connection } from "./connection";

const KEEP_MS = 60_000;

/** Saves one of the server's exports. A plain link would not do, since it cannot carry the key. */
export async function download(path: string, fileName: string): Promise<void> {
  const response = await connection().fetch(path);
  if (!response.ok) throw new ApiError((await response.json()).errors[0]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
