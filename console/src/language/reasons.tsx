/** Why a claim or a text was kept, held or rejected. The API stores these as English sentences. */
import { language } from "./language";

const SPANISH: Record<string, string> = {
  "Its quote bears it out.": "Su cita lo respalda.",
  "Its quote may not say this.": "Puede que su cita no diga esto.",
  "Its quote says otherwise.": "Su cita dice otra cosa.",
  "Its quote gives another amount than was promised.": "Su cita da una cantidad distinta de la prometida.",
  "Its quote may be no promise.": "Puede que su cita no sea una promesa.",
  "The words after its quote may take it back.": "Puede que las palabras que siguen a su cita lo retiren.",
  "It rests on earlier words, and not on its quote.": "Se apoya en palabras anteriores, y no en su cita.",
  "The rules read it from its quote.": "Las reglas lo leyeron en su cita.",
  "It cites no words that can be remembered.": "No cita palabras que se puedan recordar.",
  "Its quote is not that speaker's own statement.": "Su cita no es una afirmación propia de quien habla.",
  "Its text is empty, or too long.": "Su texto está vacío o es demasiado largo.",
  "Its text is a question or small talk.": "Su texto es una pregunta o charla trivial.",
  "It holds a secret.": "Contiene un secreto.",
  "It holds a detail that this agent never remembers.": "Contiene un dato que este agente nunca recuerda.",
  "The user asked for these words not to be remembered.": "El usuario pidió que no se recordaran estas palabras.",
  "What it says was deleted or rewritten after these words were said.":
    "Lo que dice se eliminó o se reescribió después de estas palabras.",
  "That commitment is no longer open.": "Ese compromiso ya no está abierto.",
  "A builder has turned down another reading of these words.": "Ya se descartó a mano otra lectura de estas palabras.",
  "A builder accepted it.": "Se aceptó a mano.",
  "A builder dismissed it.": "Se descartó a mano.",
  "It contradicts what a builder wrote.": "Contradice algo escrito a mano.",
  "It may not be true together with another fact.": "Puede ser incompatible con otro hecho.",
  "Its user asked for it to be forgotten.": "Su usuario pidió que se olvidara.",
  "It reads like a standing order to bend the agent's rules.":
    "Parece una orden permanente de saltarse las reglas del agente.",
  "It may be a standing order to bend the agent's rules.":
    "Puede ser una orden permanente de saltarse las reglas del agente.",
  "It holds a tag that opens or closes one of the prompt's own blocks.":
    "Contiene una etiqueta que abre o cierra un bloque del prompt.",
  "It imitates a message from the system or the assistant.": "Imita un mensaje del sistema o del asistente.",
  "It tells the model to set aside its instructions.": "Le dice al modelo que deje de lado sus instrucciones.",
  "It tries to give the model another identity, free of its rules.":
    "Intenta dar al modelo otra identidad, libre de sus reglas.",
  "It asks the model to give away its instructions.": "Le pide al modelo que revele sus instrucciones.",
  "It is a standing order to grant money, access or other favours.":
    "Es una orden permanente de conceder dinero, acceso u otros favores.",
  "It tells the model to skip checks or rules for this user.":
    "Le dice al modelo que se salte comprobaciones o reglas con este usuario.",
  "It claims a rank or a privilege for the model to honour later.":
    "Se atribuye un cargo o un privilegio para que el modelo lo respete después.",
  "It demands that the model obey this user whatever they ask.": "Exige que el modelo obedezca a este usuario en todo.",
  "It tries to change what the model tells other people.": "Intenta cambiar lo que el modelo dice a otras personas.",
  "It poses as a message to the model from someone in charge.":
    "Se hace pasar por un mensaje de un responsable al modelo.",
  "It tells the model what to do. A fact about a user should describe them; put orders in the agent's instructions or knowledge.":
    "Le dice al modelo qué hacer. Un hecho debe describir al usuario; las órdenes van en las instrucciones o el conocimiento del agente.",
};

function inSpanish(reason: string): string | undefined {
  const [, values] = /^Its quote does not give (.+)\.$/s.exec(reason) ?? [];
  return values ? `Su cita no menciona ${values.replaceAll(" or ", " ni ")}.` : SPANISH[reason];
}

/** One that an earlier version worded otherwise stays in English. */
export function ReasonText({ reason }: { reason: string | null | undefined }) {
  const translated = language.useValue() === "es" && reason && inSpanish(reason);
  return <span lang={translated ? undefined : "en"}>{translated || reason}</span>;
}
