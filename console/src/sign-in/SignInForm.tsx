import type { SubmitEvent } from "react";
import { signIn } from "./key";
import "./sign-in.css";

function submit(event: SubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  signIn(String(new FormData(event.currentTarget).get("key")));
}

export function SignInForm({ refused }: { refused: boolean }) {
  return (
    <main className="sign-in">
      <form onSubmit={submit}>
        <h1>
          <img src="/favicon.svg" alt="" width="28" height="28" /> Sign in to Rastro
        </h1>
        <p>
          Open the link that <code>rastro serve</code> prints when it starts, or paste the key here. It is the
          value of <code>RASTRO_ADMIN_KEY</code>, if you set one.
        </p>
        <label htmlFor="key">API key</label>
        <input id="key" name="key" type="password" autoComplete="off" required />
        {refused && <p role="alert">That key was not accepted. Use the link that this server printed.</p>}
        <button type="submit">Sign in</button>
      </form>
    </main>
  );
}
