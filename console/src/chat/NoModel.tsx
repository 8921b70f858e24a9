import { PlugZap } from "lucide-react";
import { Link } from "react-router";
import { agentPath } from "../paths";
import { Empty } from "../ui/States";
import { useWords } from "./words";

export function NoModel({ agentId }: { agentId: string }) {
  const words = useWords();
  return (
    <Empty icon={PlugZap} title={words.noModel}>
      <p>{words.noModelHint}</p>
      <code className="setting">RASTRO_MODEL=provider/model</code>
      <p>
        <Link className="link" to={agentPath(agentId, "settings")}>
          {words.ownModel}
        </Link>
      </p>
    </Empty>
  );
}
