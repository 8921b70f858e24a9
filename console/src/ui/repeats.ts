/** One gesture acts once. Its repeat would land on whatever the first has moved under the pointer or the focus. */

function ignore(event: Event): void {
  if (event.target instanceof Element && event.target.closest("[data-repeatable]")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreRepeats(): void {
  addEventListener("click", (event) => event.detail > 1 && ignore(event), { capture: true });
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement) && ignore(event),
    { capture: true },
  );
}
