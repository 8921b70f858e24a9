import { defineWords, plural } from "../language/language";

export const useWords = defineWords({
  en: {
    title: "Doubts",
    lead: "Memories that may be wrong, the most doubtful first. Which memory a reply used is an estimate, so read the evidence.",
    reasons: {
      RATED_DOWN: (count: number) =>
        `${plural(count, "reply that drew on it was", "replies that drew on it were")} rated down`,
      NOTED: (count: number) => `${plural(count, "reply", "replies")} that drew on it got a builder's note`,
      CORRECTED: (count: number) => `The user seemed to correct the agent after ${plural(count, "use")}`,
      GONE_AGAINST: (count: number) => `${plural(count, "reply", "replies")} went against it`,
      CONFLICT: (count: number) => `It may conflict with ${plural(count, "other fact")}`,
      WEAK_CLAIM: () => "Its quote barely bears it out",
    },
    reply: "Reply",
    remarks: {
      RATED_DOWN: "Comment",
      NOTED: "Note",
      CORRECTED: "User",
      GONE_AGAINST: "",
      CONFLICT: "Other fact",
      WEAK_CLAIM: "Quote",
    },
    latest: (count: number) => `These are the latest ${count}.`,
    weighed: (count: number) => (count ? `Weighed over ${plural(count, "use")}.` : "No use to weigh yet."),
    allReplies: "All replies that used it",
    openTrace: "Open its trace",
    dismiss: "Dismiss",
    dismissed: "Dismissed. It returns only on new evidence.",
    empty: "Nothing to doubt",
    emptyHint: "Send your users' thumbs up and down with turnRate, or add a note under a bad reply.",
  },
  es: {
    title: "Dudas",
    lead: "Recuerdos que pueden estar mal, de más a menos dudoso. Qué recuerdo usó una respuesta es una estimación: lee los indicios.",
    reasons: {
      RATED_DOWN: (count) =>
        `${plural(count, "respuesta que se apoyó en él recibió", "respuestas que se apoyaron en él recibieron")} una mala valoración`,
      NOTED: (count) =>
        `${plural(count, "respuesta que se apoyó en él recibió", "respuestas que se apoyaron en él recibieron")} una nota`,
      CORRECTED: (count) => `El usuario pareció corregir al agente tras ${plural(count, "uso")}`,
      GONE_AGAINST: (count) => plural(count, "respuesta lo contradijo", "respuestas lo contradijeron"),
      CONFLICT: (count) => `Puede chocar con ${plural(count, "hecho")} más`,
      WEAK_CLAIM: () => "Su cita apenas lo respalda",
    },
    reply: "Respuesta",
    remarks: {
      RATED_DOWN: "Comentario",
      NOTED: "Nota",
      CORRECTED: "Usuario",
      GONE_AGAINST: "",
      CONFLICT: "Otro hecho",
      WEAK_CLAIM: "Cita",
    },
    latest: (count) => `Estos son los ${count} últimos.`,
    weighed: (count) => (count ? `Sopesado en ${plural(count, "uso")}.` : "Aún no hay usos que sopesar."),
    allReplies: "Todas las respuestas que lo usaron",
    openTrace: "Abrir su rastro",
    dismiss: "Descartar",
    dismissed: "Descartada. Solo vuelve con indicios nuevos.",
    empty: "Nada de lo que dudar",
    emptyHint: "Envía las valoraciones de tus usuarios con turnRate, o añade una nota bajo una mala respuesta.",
  },
});
