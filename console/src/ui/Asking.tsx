/** Questions that come before work is thrown away. */
import { useCallback } from "react";
import { useBeforeUnload, useBlocker } from "react-router";
import { useCommon } from "../language/common";
import { Button } from "./Button";
import { Sheet } from "./Sheet";

type Props = { title: string; loss: string; confirm: string; onConfirm: () => void; onCancel: () => void };

export function Asking({ title, loss, confirm, onConfirm, onCancel }: Props) {
  return (
    <Sheet title={title} onClose={onCancel}>
      <div className="padded stack">
        <p>{loss}</p>
        <div className="buttons">
          <Button onClick={onCancel}>{useCommon().stay}</Button>
          <Button look="danger" onClick={onConfirm}>
            {confirm}
          </Button>
        </div>
      </div>
    </Sheet>
  );
}

/** Holds back a move to another page, and has a reload ask first. The router allows one of these at a time. */
export function useHeldPage() {
  useBeforeUnload(useCallback((event) => event.preventDefault(), []));
  return useBlocker(({ currentLocation, nextLocation }) => currentLocation.pathname !== nextLocation.pathname);
}

/** For work that cannot be kept as a draft. It asks for as long as it is rendered. */
export function AskBeforeLeaving({ loss }: Pick<Props, "loss">) {
  const words = useCommon();
  const move = useHeldPage();
  if (move.state !== "blocked") return null;
  return (
    <Asking
      title={words.leaveThePage}
      loss={loss}
      confirm={words.leave}
      onConfirm={move.proceed}
      onCancel={move.reset}
    />
  );
}
