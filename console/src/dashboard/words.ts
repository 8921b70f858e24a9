import { defineWords } from "../language/language";

export const useWords = defineWords({
  en: {
    lead: "Each agent has its own knowledge, and remembers each of its users apart.",
    create: "New agent",
    submit: "Create agent",
    turns: "Turns",
    failedJobs: "Failed jobs",
    noModel: "No chat model",
    noInstructions: "No instructions yet.",
    empty: "Start with an agent",
    steps: [
      "Create an agent and give it instructions.",
      "Add what it should know in its Memory tab, or teach it in Training.",
      "Send its users' turns through the API, and see here what it remembers.",
    ],
    demo: "To look around a sample shop first, run",
  },
  es: {
    lead: "Cada agente tiene su propio conocimiento y recuerda a cada usuario por separado.",
    create: "Nuevo agente",
    submit: "Crear agente",
    turns: "Turnos",
    failedJobs: "Tareas fallidas",
    noModel: "Sin modelo de chat",
    noInstructions: "Aún no tiene instrucciones.",
    empty: "Empieza por un agente",
    steps: [
      "Crea un agente y dale instrucciones.",
      "Añade lo que debe saber en su pestaña Memoria, o enséñaselo en Entrenamiento.",
      "Envía los turnos de sus usuarios por la API y mira aquí lo que recuerda.",
    ],
    demo: "Para explorar antes una tienda de ejemplo, ejecuta",
  },
});
