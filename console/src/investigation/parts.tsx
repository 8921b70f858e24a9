/** What the panels of an investigation share. */
import type { CallFragment, LineFragment, TurnPlaceFragment } from "#operations";
import type { ComponentType } from "react";
import { useAgent } from "../agent/useAgent";
import { NoModel } from "../chat/NoModel";
import { useVocabulary } from "../language/vocabulary";
import { ItemRow } from "../manifest/ItemRow";
import { Prose, type Tone } from "../ui/Text";
import { useWords } from "./words";
import "./investigation.css";

export type PanelProps = { turn: TurnPlaceFragment; call: CallFragment };

/** A past prompt goes to the model that answered it, or else to the agent's. */
export function needingAModel(Panel: ComponentType<PanelProps>) {
  return function WithModel(props: PanelProps) {
    const agent = useAgent();
    return agent && !agent.chatModel && !props.call.model ? <NoModel agentId={agent.id} /> : <Panel {...props} />;
  };
}

type AnswerProps = { title: string; text: string | null | undefined; tone?: Tone };

export function Answer({ title, text, tone = "grey" }: AnswerProps) {
  const words = useWords();
  return (
    <figure className={`answer ${tone}`}>
      <figcaption>{title}</figcaption>
      {text ? <Prose text={text} /> : <p className="muted">{words.noReply}</p>}
    </figure>
  );
}

export function Lines({ lines, className = "card rows" }: { lines: LineFragment[]; className?: string }) {
  const { layer } = useVocabulary();
  return (
    <ul className={className}>
      {lines.map((line) => (
        <ItemRow
          key={`${line.layer} ${line.rank}`}
          item={line.item}
          text={line.text}
          revision={line.revision}
          labels={layer[line.layer]}
        />
      ))}
    </ul>
  );
}
