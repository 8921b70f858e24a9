import "graphiql/setup-workers/vite";
import "graphiql/style.css";
import "./page.css";
import { createRoot } from "react-dom/client";
import { useSignIn, watchSignIn } from "../sign-in/key";
import { SignInForm } from "../sign-in/SignInForm";
import { Editor } from "./Editor";

function Page() {
  const { key, refused } = useSignIn();
  return key === null ? <SignInForm refused={refused} /> : <Editor apiKey={key} />;
}

watchSignIn();
createRoot(document.getElementById("root")!).render(<Page />);
