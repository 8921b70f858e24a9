import { AgentNotesDocument } from "#operations";
import { Download, NotebookPen } from "lucide-react";
import { download } from "../api/download";
import { useList } from "../api/reading";
import { useId } from "../paths";
import { Exchange } from "../transcript/Exchange";
import { Note } from "../transcript/Notes";
import { ActionButton } from "../ui/Button";
import { SearchBox } from "../ui/Fields";
import { useParameter } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Empty, Listed, NoMatch } from "../ui/States";
import { useWords } from "./words";
import "./notes.css";

export function NotesPage() {
  const words = useWords();
  const id = useId("agentId");
  const [search, setSearch] = useParameter("search", { replace: true });
  const notes = useList(AgentNotesDocument, { id, search }, ({ agent }) => agent?.notes, {
    fromEnd: true,
    filtered: true,
  });
  const none = (
    <Empty icon={NotebookPen} title={words.empty}>
      <p>{words.emptyHint}</p>
    </Empty>
  );
  const save = (search || notes.total > 0) && (
    <ActionButton icon={Download} action={() => download(`/agents/${id}/notes.jsonl`, `${id}-notes.jsonl`)}>
      {words.download}
    </ActionButton>
  );
  return (
    <Page title={words.title} lead={words.lead} actions={save}>
      <div className="toolbar">
        <SearchBox label={words.search} value={search ?? ""} onChange={setSearch} />
      </div>
      <div className="card">
        <Listed list={notes} empty={search ? <NoMatch /> : none}>
          {(items) =>
            items.map((note) => (
              <article key={note.id} className="noted-turn">
                <Exchange turn={note.turn} />
                <ul className="notes amber">
                  <Note turnId={note.turn.id} note={note} />
                </ul>
              </article>
            ))
          }
        </Listed>
      </div>
    </Page>
  );
}
