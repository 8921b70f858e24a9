import { type RefObject, useCallback, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { useSearchParams } from "react-router";

export function useScreenAtLeast(pixels: number): boolean {
  const media = useMemo(() => matchMedia(`(min-width: ${pixels}px)`), [pixels]);
  const subscribe = useCallback(
    (notify: () => void) => {
      media.addEventListener("change", notify);
      return () => media.removeEventListener("change", notify);
    },
    [media],
  );
  return useSyncExternalStore(subscribe, () => media.matches);
}

/** Whether there is room for a panel beside the page. */
export function useWide(): boolean {
  return useScreenAtLeast(1180);
}

/** State that lives in the address, so that the view can be linked to. */
export function useParameter(name: string, { replace = false } = {}) {
  const [parameters, setParameters] = useSearchParams();
  const set = (value: string | null) => {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParameters(next, { replace });
  };
  return [parameters.get(name), set] as const;
}

/** Whether an element is within `margin` pixels of the visible part of the region that scrolls it. */
export function useNearView(element: RefObject<HTMLElement | null>, margin: number): boolean {
  const [near, setNear] = useState(false);
  useEffect(() => {
    if (!element.current) return;
    const options = { root: element.current.closest(".scroller"), rootMargin: `${margin}px 0px` };
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), options);
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [element, margin]);
  return near;
}
