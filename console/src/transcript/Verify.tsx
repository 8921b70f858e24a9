import { VerifyDocument } from "#operations";
import { useMutation } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { request } from "../api/client";
import { Button } from "../ui/Button";
import { toastError } from "../ui/Toasts";
import { useWords } from "./words";

/** Checks a session against its sealed chain. It asks anew at each press, since an old answer proves nothing. */
export function Verify({ sessionId }: { sessionId: string }) {
  const words = useWords();
  const { mutate, data, isPending } = useMutation({
    mutationFn: () => request(VerifyDocument, { id: sessionId }),
    onError: toastError,
  });
  const found = data?.session?.verify;
  return (
    <>
      <Button
        className="verify"
        look="quiet"
        icon={ShieldCheck}
        title={words.verifyHint}
        busy={isPending}
        onClick={() => mutate()}
      >
        {words.verify}
      </Button>
      {found && (
        <output className={found.intact ? "notice green" : "notice red"}>
          <strong>{found.intact ? words.intact : words.altered}</strong> <span lang="en">{found.detail}</span>
        </output>
      )}
    </>
  );
}
