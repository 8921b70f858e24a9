/** The question that the picture answers, in the two languages that Rastro can be asked in. */
import { MemoryTraceDocument, TextTraceDocument } from "#operations";
import { isMemory, type Traced } from "./graph";

export function graphiqlLink(traced: Traced): string {
  const query = String(isMemory(traced) ? MemoryTraceDocument : TextTraceDocument);
  return `/graphql#${new URLSearchParams({ query, variables: JSON.stringify({ id: traced.id }) })}`;
}

const INJECTIONS = `COLLECT {
    MATCH (item)-[sent:INJECTED_IN]->(turn:Turn)<-[:HAS_TURN]-(session:Session)
    MATCH (part:Part {id: sent.part_id})
    RETURN sent {.revision, .layer, .rank, text: part.text, session: session.number, turn: turn.index}
    ORDER BY turn.at
  } AS injections`;

const USES = `COLLECT {
    MATCH (item)-[use:USED_IN]->(turn:Turn)<-[:HAS_TURN]-(session:Session)
    MATCH (turn)-[:HAS_MESSAGE]->(reply:Message)
    WHERE NOT EXISTS { (turn)-[:HAS_MESSAGE]->(later) WHERE later.position > reply.position }
    RETURN use {
      .relation, quote: substring(reply.text, use.start, use.end - use.start),
      session: session.number, turn: turn.index
    } ORDER BY turn.at
  } AS estimated_uses`;

const OF_A_MEMORY = `COLLECT {
    MATCH (item)-[source:EXTRACTED_AT]->(turn:Turn)<-[:HAS_TURN]-(session:Session)
    MATCH (message:Message {id: source.message_id})
    RETURN {
      quote: substring(message.text, source.start, source.end - source.start),
      session: session.number, turn: turn.index
    } ORDER BY source.said_at
  } AS sources,
  COLLECT {
    MATCH (item)-[:HAS_REVISION]->(revision:Revision)
    RETURN revision {.number, .text, .provenance, .at} ORDER BY revision.number
  } AS revisions,
  [(built:Derived)-[:HARVESTED_FROM|DERIVED_FROM]->(item) | built {.id, .text}] AS built_on_it`;

const OF_A_TEXT = "[(item)-[:HARVESTED_FROM|DERIVED_FROM]->(row:Memory) | row {.id, .text}] AS sources";

export function cypherFor(traced: Traced): string {
  return `MATCH (item:Item {id: ${JSON.stringify(traced.id)}})
RETURN item.text AS text,
  ${isMemory(traced) ? OF_A_MEMORY : OF_A_TEXT},
  ${INJECTIONS},
  ${USES}`;
}
