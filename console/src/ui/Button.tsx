import { useMutation } from "@tanstack/react-query";
import { Copy, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { useCommon } from "../language/common";
import { toast, toastError } from "./Toasts";

type Props = ComponentProps<"button"> & {
  look?: "plain" | "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  /** Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
};

export function Button({ look, icon: Icon, label, busy, children, className = "", onClick, ...rest }: Props) {
  return (
    <button
      type="button"
      className={`button ${look ?? (label ? "quiet" : "plain")} ${label ? "icon" : ""} ${className}`}
      aria-label={label}
      title={label}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

/** Runs once at a time, and reports a failure. */
export function ActionButton({ action, ...rest }: Props & { action: () => Promise<unknown> }) {
  const { mutate, isPending } = useMutation({ mutationFn: action, onError: toastError });
  return <Button {...rest} busy={isPending} onClick={() => mutate()} />;
}

export function CopyButton({ text, ...rest }: Props & { text: string }) {
  const words = useCommon();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      toast({ text: words.copied });
    } catch {
      toast({ text: words.notCopied, failure: true });
    }
  }
  return <Button icon={Copy} {...rest} onClick={copy} />;
}
