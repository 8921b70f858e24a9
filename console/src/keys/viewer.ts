/** The key that this browser is signed in with. */
import { ViewerDocument } from "#operations";
import { useRead } from "../api/reading";

export function useViewer() {
  return useRead(ViewerDocument, {}, { staleTime: "static" });
}

export function useIsAdmin(): boolean {
  return useViewer().data?.viewer.role === "ADMIN";
}
