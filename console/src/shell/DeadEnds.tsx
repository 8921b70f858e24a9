import { CircleAlert, MapPinOff } from "lucide-react";
import { Link, useRouteError } from "react-router";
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
