import * as Dialog from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCommon } from "../language/common";
import { Button } from "./Button";

type Props = {
  title: string;
  subtitle?: string;
  shape?: "form" | "large" | "drawer";
  /** Without it, nothing but the sheet's own content can close it. */
  onClose: (() => void) | undefined;
  children: ReactNode;
};

const DOUBLE_CLICK_MS = 500;

/** Escape in an editor where nothing is typed closes that editor only. */
function keepOpenForEditors(event: Event): void {
  if (event.target instanceof Element && event.target.closest(".editor[data-escapable]")) event.preventDefault();
}

/** On the dialog itself, since focusing its first field would bring up a phone's keyboard over what it shows. */
function focusTheSheet(event: Event): void {
  event.preventDefault();
  if (event.target instanceof HTMLElement) event.target.focus();
}

/** A modal dialog, open for as long as it is rendered. */
export function Sheet({ title, subtitle, shape = "form", onClose, children }: Props) {
  const words = useCommon();
  const [opener] = useState(document.activeElement);
  const [openedAt] = useState(() => performance.now());

  /** Neither a toast's buttons nor the second half of the double click that opened it close it. */
  function keepOpen(event: Event) {
    const onToast = event.target instanceof Element && event.target.closest(".toasts");
    if (onToast || event.timeStamp - openedAt < DOUBLE_CLICK_MS) event.preventDefault();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        {/* Radix's own overlay adds a style element, which the Content-Security-Policy forbids. */}
        <div className="backdrop" />
        <Dialog.Content
          className={`sheet ${shape}`}
          onOpenAutoFocus={shape === "form" ? undefined : focusTheSheet}
          onInteractOutside={keepOpen}
          onEscapeKeyDown={keepOpenForEditors}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus({ preventScroll: true })}
        >
          <div className="panel-head">
            <div>
              <Dialog.Title>{title}</Dialog.Title>
              <Dialog.Description>{subtitle}</Dialog.Description>
            </div>
          </div>
          {children}
          {onClose && <Button className="sheet-close" icon={X} label={words.close} onClick={onClose} />}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** Beside the page when `docked`, and over it otherwise. */
export function SidePanel({ docked, title, subtitle, onClose, children }: Props & { docked: boolean }) {
  const words = useCommon();
  if (!docked) {
    return (
      <Sheet shape="drawer" title={title} subtitle={subtitle} onClose={onClose}>
        {children}
      </Sheet>
    );
  }
  return (
    <aside className="side-panel" aria-label={title}>
      <div className="panel-head">
        <div>
          <h2>{title}</h2>
          <p>{subtitle}</p>
        </div>
      </div>
      {children}
      <Button className="sheet-close" icon={X} label={words.close} onClick={onClose} />
    </aside>
  );
}
