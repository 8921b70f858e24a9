import { defineWords } from "../language/language";

export const useWords = defineWords({
  en: {
    title: "What these words used",
    relations: { DRAWS_ON: "Drew on", CONTRADICTS: "Went against" },
    hints: { DRAWS_ON: "Seems to draw on a memory", CONTRADICTS: "Seems to go against a memory" },
    legend: {
      DRAWS_ON: "Drew on a memory",
      CONTRADICTS: "Went against one",
      estimate: "An estimate. Press the words to see the memory.",
    },
    estimate: "The use is an estimate. That it was in the prompt is certain.",
    usedInReply: "Used in the reply",
    cameFrom: "Came from",
    noQuote: "No message is its source.",
    written: "It was written from other memories and turns, and is corrected through them.",
    saidEarlier: "An earlier message, recalled as it was said:",
    reported: "A reply reported it as something that it had found.",
    openTrace: "Open its trace",
    setting: {
      title: "Uses",
      find: "Find which memories each reply used",
      hint: "An estimate, made in the background with no call to a language model. Switching it off keeps those found.",
      past: "Find them in past replies",
      queued: "Queued. Jobs shows the progress.",
    },
  },
  es: {
    title: "Lo que usaron estas palabras",
    relations: { DRAWS_ON: "Se apoyó en", CONTRADICTS: "Contradijo" },
    hints: { DRAWS_ON: "Parece apoyarse en un recuerdo", CONTRADICTS: "Parece contradecir un recuerdo" },
    legend: {
      DRAWS_ON: "Se apoyó en un recuerdo",
      CONTRADICTS: "Contradijo uno",
      estimate: "Es una estimación. Pulsa las palabras para ver el recuerdo.",
    },
    estimate: "El uso es una estimación. Que estaba en el prompt es seguro.",
    usedInReply: "Usado en la respuesta",
    cameFrom: "Procede de",
    noQuote: "No procede de ningún mensaje.",
    written: "Se escribió a partir de otros recuerdos y turnos, y se corrige a través de ellos.",
    saidEarlier: "Un mensaje anterior, recuperado tal como se dijo:",
    reported: "Una respuesta lo comunicó como algo que había encontrado.",
    openTrace: "Abrir su rastro",
    setting: {
      title: "Usos",
      find: "Buscar qué recuerdos usó cada respuesta",
      hint: "Es una estimación, hecha en segundo plano sin llamar a un modelo de lenguaje. Al desactivarla se conservan los ya encontrados.",
      past: "Buscarlos en respuestas anteriores",
      queued: "En cola. El avance se ve en Tareas.",
    },
  },
});
