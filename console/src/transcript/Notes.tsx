import { AddNoteDocument, DeleteNoteDocument, type NoteFragment, type TranscriptTurnFragment } from "#operations";
import { NotebookPen, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { change } from "../api/client";
import { Signed } from "../keys/Signed";
import { useCommon } from "../language/common";
import { ActionButton, Button } from "../ui/Button";
import { useDraft } from "../ui/drafts";
import { Editor, useEditing } from "../ui/Editor";
import { Prose } from "../ui/Text";
import { toast } from "../ui/Toasts";
import { useWords } from "./words";

export function Note({ turnId, note }: { turnId: string; note: NoteFragment }) {
  const words = useWords();
  const { id, text, betterReply } = note;

  async function remove() {
    await change(DeleteNoteDocument, { id });
    // A deleted note is gone for good, so undoing writes it again.
    toast({
      text: words.noteDeleted,
      subject: text,
      undo: () => change(AddNoteDocument, { turnId, text, betterReply }),
    });
  }

  return (
    <li className="memory-row">
      <div>
        <Prose text={text} />
        {betterReply && <Prose className="muted" text={`${words.betterReply}: ${betterReply}`} />}
        <span className="meta">
          <Signed at={note.createdAt} by={note.author} />
        </span>
      </div>
      <ActionButton icon={Trash2} label={useCommon().delete} action={remove} />
    </li>
  );
}

function NewNote({ turnId, draft, onClose }: { turnId: string; draft: string; onClose: () => void }) {
  const words = useWords();
  const [betterReply = "", setBetterReply] = useDraft<string>(`${draft} better reply`);
  return (
    <Editor
      draft={draft}
      label={words.note}
      placeholder={words.notePlaceholder}
      save={({ text }) => change(AddNoteDocument, { turnId, text, betterReply: betterReply.trim() || null })}
      onClose={onClose}
      renderFields={(readOnly) => (
        <textarea
          aria-label={words.betterReply}
          placeholder={words.betterReplyPlaceholder}
          readOnly={readOnly}
          value={betterReply}
          onChange={(event) => setBetterReply(event.target.value)}
        />
      )}
    />
  );
}

export function Notes({ turn: { id, notes } }: { turn: TranscriptTurnFragment }) {
  const words = useWords();
  const { draft, editing, open, close, opener } = useEditing(`${id} note`);
  const [expanded, setExpanded] = useState(editing);
  const any = notes.length > 0;
  const shown = expanded && (editing || any);

  function toggle() {
    setExpanded(!shown);
    if (shown) close();
    else if (!any) open();
  }

  return (
    <>
      <div className="notes-head meta">
        <Button
          ref={opener}
          className={any ? "notes-toggle amber" : "notes-toggle"}
          look="quiet"
          icon={any ? NotebookPen : Plus}
          aria-expanded={shown}
          onClick={toggle}
        >
          {any ? words.notes(notes.length) : words.addNote}
        </Button>
        {!shown && <small>{words.notesHint}</small>}
      </div>
      {shown && (
        <div className="notes amber">
          <p className="meta">{words.notesStayHere}</p>
          {any && (
            <ul>
              {notes.map((note) => (
                <Note key={note.id} turnId={id} note={note} />
              ))}
            </ul>
          )}
          {editing ? (
            <NewNote turnId={id} draft={draft} onClose={close} />
          ) : (
            <Button className="add" look="quiet" icon={Plus} onClick={open}>
              {words.addNote}
            </Button>
          )}
        </div>
      )}
    </>
  );
}
