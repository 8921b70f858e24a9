import { useGraphiQL, useGraphiQLActions } from "@graphiql/react";
import { useEffect } from "react";
import { takeFromFragment } from "../fragment";

/** Opens a `#query=...&variables=...` link in a new tab. It is never run unasked: anyone can write a link. */
export function LinkedOperation() {
  const { addTab, updateActiveTabValues } = useGraphiQLActions();
  const queryEditor = useGraphiQL((state) => state.queryEditor);
  const variableEditor = useGraphiQL((state) => state.variableEditor);

  useEffect(() => {
    if (!queryEditor || !variableEditor) return;
    const open = () => {
      const query = takeFromFragment("query");
      const variables = takeFromFragment("variables") ?? "";
      if (!query) return;
      addTab();
      updateActiveTabValues({ query, variables });
      queryEditor.setValue(query);
      variableEditor.setValue(variables);
    };
    open();
    addEventListener("hashchange", open);
    return () => removeEventListener("hashchange", open);
  }, [addTab, updateActiveTabValues, queryEditor, variableEditor]);

  return null;
}
