import "@fontsource-variable/inter";
import "./ui/theme.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/surfaces.css";
import "./ui/overlays.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { createBrowserRouter, RouterProvider } from "react-router";
import { Connected, queryClient } from "./api/connection";
import { routes } from "./routes";
import { useSignIn, watchSignIn } from "./sign-in/key";
import { SignInForm } from "./sign-in/SignInForm";
import { ignoreRepeats } from "./ui/repeats";

// First, so that the router never sees the key in the address.
watchSignIn();
ignoreRepeats();
const router = createBrowserRouter(routes);

function Console() {
  const { key, refused } = useSignIn();
  if (key === null) return <SignInForm refused={refused} />;
  return (
    <QueryClientProvider client={queryClient}>
      <Connected key={key} apiKey={key}>
        <RouterProvider router={router} />
      </Connected>
    </QueryClientProvider>
  );
}

createRoot(document.getElementById("root")!).render(<Console />);
