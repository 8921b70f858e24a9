import type { KeyRole } from "#operations";
import { CircleAlert, KeyRound, MapPinOff } from "lucide-react";
import { Link, useRouteError } from "react-router";
import { signOut } from "../sign-in/key";
import { Button } from "../ui/Button";
import { Empty } from "../ui/States";
import { useWords } from "./words";

export function NotFound() {
  const words = useWords();
  return (
    <div className="scroller">
      <Empty icon={MapPinOff} title={words.notFound}>
        <p>{words.notFoundHint}</p>
        <Link className="button plain" to="/">
          {words.home}
        </Link>
      </Empty>
    </div>
  );
}

export function WrongKey({ keyRole }: { keyRole: KeyRole }) {
  const words = useWords();
  return (
    <Empty icon={KeyRound} title={words.wrongKey}>
      <p>{words.wrongKeyHint(keyRole)}</p>
      <Button onClick={signOut}>{words.otherKey}</Button>
    </Empty>
  );
}

export function Crashed() {
  const words = useWords();
  return (
    <main>
      <Empty icon={CircleAlert} title={words.crashed}>
        <p>{String(useRouteError())}</p>
        <Button onClick={() => location.reload()}>{words.reload}</Button>
      </Empty>
    </main>
  );
}
