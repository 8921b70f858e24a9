import type { SubmitEvent } from "react";
import { defineWords } from "../language/language";
import { signIn } from "./key";
import "./sign-in.css";

const useWords = defineWords({
  en: {
    title: "Sign in to Rastro",
    help: (
      <>
        Open the link that <code>rastro serve</code> prints when it starts, or paste a key here: one that was made for
        you, or the value of <code>RASTRO_ADMIN_KEY</code>.
      </>
    ),
    key: "API key",
    refused: "That key was not accepted. It may have expired or been revoked, or be for another server.",
    submit: "Sign in",
  },
  es: {
    title: "Entra en Rastro",
    help: (
      <>
        Abre el enlace que <code>rastro serve</code> muestra al arrancar, o pega aquí una clave: la que te hayan creado
        o el valor de <code>RASTRO_ADMIN_KEY</code>.
      </>
    ),
    key: "Clave de API",
    refused: "La clave no se aceptó. Puede estar caducada o revocada, o ser de otro servidor.",
    submit: "Entrar",
  },
});

function submit(event: SubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  signIn(String(new FormData(event.currentTarget).get("key")));
}

export function SignInForm({ refused }: { refused: boolean }) {
  const words = useWords();
  return (
    <main className="sign-in">
      <form onSubmit={submit}>
        <h1>
          <img src="/favicon.svg" alt="" width="28" height="28" /> {words.title}
        </h1>
        <p>{words.help}</p>
        <label htmlFor="key">{words.key}</label>
        <input id="key" name="key" type="password" autoComplete="off" required />
        {refused && <p role="alert">{words.refused}</p>}
        <button type="submit">{words.submit}</button>
      </form>
    </main>
  );
}
