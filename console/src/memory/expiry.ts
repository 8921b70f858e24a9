import type { MemoryStatus } from "#operations";

type Expiring = { expiresAt?: string | null };

export function hasExpired({ expiresAt }: Expiring): boolean {
  return !!expiresAt && Date.parse(expiresAt) <= Date.now();
}

/** A memory reaches no prompt from its expiry on, though only the next harvest stores it as stale. */
export function statusNow(memory: Expiring & { status: MemoryStatus }): MemoryStatus {
  return memory.status === "ACTIVE" && hasExpired(memory) ? "STALE" : memory.status;
}
