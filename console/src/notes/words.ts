import { defineWords } from "../language/language";

export const useWords = defineWords({
  en: {
    title: "Notes",
    lead: "What builders wrote under replies, newest first. Notes never reach the agent.",
    search: "Search notes and better replies",
    download: "Download all as JSON Lines",
    empty: "No notes yet",
    emptyHint: "Write one with “Add memory”, under any reply in a transcript.",
  },
  es: {
    title: "Notas",
    lead: "Lo que se anotó bajo las respuestas, de lo más reciente a lo más antiguo. Nunca llega al agente.",
    search: "Buscar en notas y mejores respuestas",
    download: "Descargar todas en JSON Lines",
    empty: "Aún no hay notas",
    emptyHint: "Escribe una con «Añadir memoria», bajo cualquier respuesta de una transcripción.",
  },
});
