import { defineWords } from "../language/language";

export const useWords = defineWords({
  en: {
    title: "Search",
    lead: "Find any user's messages and memories by their words, and go on to the turn.",
    query: "Paste a sentence, or type some words",
    start: "Start from a complaint",
    startHint:
      "Paste what the agent said, or choose a filter. Case, accents, and English and Spanish endings do not matter.",
    among: "Look in",
    places: {
      "": "Everything",
      ASSISTANT: "The agent's messages",
      USER: "Users' messages",
      TOOL: "Tools' results",
      MEMORY: "Memories",
    },
    rating: "Rating",
    anyRating: "Any",
    from: "From",
    to: "To",
    used: "Only turns whose reply drew on this memory or went against it, by estimate:",
    anyMemory: "Remove this filter",
    whereUsed: "Replies that used it",
    approximate: "No result has all of those words. These come closest.",
    indexing: "Some texts are still being indexed, and may be missing.",
  },
  es: {
    title: "Buscar",
    lead: "Encuentra los mensajes y recuerdos de cualquier usuario por sus palabras, y llega hasta el turno.",
    query: "Pega una frase o escribe unas palabras",
    start: "Empieza por una queja",
    startHint:
      "Pega lo que dijo el agente o elige un filtro. No importan mayúsculas, tildes ni terminaciones del español o el inglés.",
    among: "Buscar en",
    places: {
      "": "Todo",
      ASSISTANT: "Mensajes del agente",
      USER: "Mensajes de usuarios",
      TOOL: "Resultados de herramientas",
      MEMORY: "Recuerdos",
    },
    rating: "Valoración",
    anyRating: "Cualquiera",
    from: "Desde",
    to: "Hasta",
    used: "Solo los turnos cuya respuesta se apoyó en este recuerdo o lo contradijo, según una estimación:",
    anyMemory: "Quitar este filtro",
    whereUsed: "Respuestas que lo usaron",
    approximate: "Ningún resultado tiene todas esas palabras. Estos son los más parecidos.",
    indexing: "Aún se están indexando algunos textos, y pueden faltar.",
  },
});
