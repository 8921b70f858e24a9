/** The API's values and kinds, as people read them. */
import { defineWords } from "./language";

export const useVocabulary = defineWords({
  en: {
    kind: {
      Fact: "Fact",
      Commitment: "Commitment",
      Trajectory: "Trajectory",
      Portrait: "Portrait",
      Digest: "Digest",
      SessionSummary: "Session summary",
      Message: "Excerpt",
      Reference: "Reference",
    },
    status: {
      ACTIVE: "Active",
      STALE: "Stale",
      RESOLVED: "Resolved",
      CONTRADICTED: "Contradicted",
      ARCHIVED: "Archived",
      SUPERSEDED: "Superseded",
    },
    state: { OPEN: "OPEN", DONE: "DONE", ABANDONED: "ABANDONED" },
    confidence: { CONFIRMED: "Confirmed", INFERRED: "Inferred" },
    provenance: {
      LLM_GENERATED: "Extracted by a model",
      RULE_EXTRACTED: "Extracted by rules",
      BUILDER_EDITED: "Edited by a builder",
      BUILDER_AUTHORED: "Written by a builder",
      IMPORTED: "Imported",
    },
    mode: { LIVE: "Live", TRAINING: "Training", TEST: "Test" },
    role: { USER: "User", ASSISTANT: "Agent", TOOL: "Tool" },
    layer: {
      INSTRUCTIONS: "Instructions",
      AGENT_KNOWLEDGE: "Agent knowledge",
      BLOCK_0: "Block 0",
      SESSION_SUMMARY: "Session summaries",
      COMPACTION: "Compaction",
      REFERENCE: "References",
      TRANSCRIPT: "Transcript",
      RECALLED: "Recalled",
      TURN: "This turn",
      TOOLS: "Tools",
    },
    deleted: "Deleted",
    replaced: "Replaced",
    quarantined: "Quarantined",
    withheld: "Withheld until rewritten",
  },
  es: {
    kind: {
      Fact: "Hecho",
      Commitment: "Compromiso",
      Trajectory: "Trayectoria",
      Portrait: "Retrato",
      Digest: "Compendio",
      SessionSummary: "Resumen de sesión",
      Message: "Fragmento",
      Reference: "Referencia",
    },
    status: {
      ACTIVE: "Activo",
      STALE: "Antiguo",
      RESOLVED: "Resuelto",
      CONTRADICTED: "Contradicho",
      ARCHIVED: "Archivado",
      SUPERSEDED: "Sustituido",
    },
    state: { OPEN: "ABIERTO", DONE: "CUMPLIDO", ABANDONED: "ABANDONADO" },
    confidence: { CONFIRMED: "Confirmado", INFERRED: "Inferido" },
    provenance: {
      LLM_GENERATED: "Extraído por un modelo",
      RULE_EXTRACTED: "Extraído por reglas",
      BUILDER_EDITED: "Editado a mano",
      BUILDER_AUTHORED: "Escrito a mano",
      IMPORTED: "Importado",
    },
    mode: { LIVE: "Real", TRAINING: "Entrenamiento", TEST: "Prueba" },
    role: { USER: "Usuario", ASSISTANT: "Agente", TOOL: "Herramienta" },
    layer: {
      INSTRUCTIONS: "Instrucciones",
      AGENT_KNOWLEDGE: "Conocimiento del agente",
      BLOCK_0: "Bloque 0",
      SESSION_SUMMARY: "Resúmenes de sesión",
      COMPACTION: "Compactación",
      REFERENCE: "Referencias",
      TRANSCRIPT: "Transcripción",
      RECALLED: "Recuperado",
      TURN: "Este turno",
      TOOLS: "Herramientas",
    },
    deleted: "Eliminado",
    replaced: "Reemplazado",
    quarantined: "En cuarentena",
    withheld: "Retenido hasta reescribirse",
  },
});

/** For names that the schema leaves open. One that has no words yet is shown as it is. */
export function wordFor(words: Record<string, string>, name: string): string {
  return words[name] ?? name;
}
