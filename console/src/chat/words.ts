import { defineWords } from "../language/language";

export const useWords = defineWords({
  en: {
    title: "Chat with agent",
    mode: "Mode",
    reset: "Reset",
    message: "Message",
    send: "Send",
    thinking: "Waiting for the reply",
    saved: "Saved",
    intro: { TRAINING: "Teach it as its manager", TEST: "Ask as a visitor would" },
    hint: {
      TRAINING: "What you tell it is saved to its Memory tab, for every conversation.",
      TEST: "It reads memory exactly as in a real conversation, and writes none.",
    },
    askAs: (name: string) => `Ask as ${name}`,
    noModel: "No chat model is configured",
    noModelHint: "Set this where Rastro runs, with your provider's API key, and restart it:",
    ownModel: "Or give this agent its own model",
  },
  es: {
    title: "Chat con el agente",
    mode: "Modo",
    reset: "Reiniciar",
    message: "Mensaje",
    send: "Enviar",
    thinking: "Esperando la respuesta",
    saved: "Guardado",
    intro: { TRAINING: "Enséñale como su responsable", TEST: "Pregunta como un visitante" },
    hint: {
      TRAINING: "Lo que le digas se guarda en su pestaña Memoria, para todas las conversaciones.",
      TEST: "Lee la memoria igual que en una conversación real y no escribe nada en ella.",
    },
    askAs: (name) => `Pregunta como ${name}`,
    noModel: "No hay un modelo de chat configurado",
    noModelHint: "Define esto donde se ejecuta Rastro, con la clave de tu proveedor, y reinícialo:",
    ownModel: "O dale a este agente su propio modelo",
  },
});
