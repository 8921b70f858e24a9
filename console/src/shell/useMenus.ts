import { useState } from "react";
import { useLocation } from "react-router";

export type Menu = { open: boolean; toggle: () => void };

/** The two menus of a narrow screen. Opening one folds the other, and going anywhere folds both. */
export function useMenus(): Record<"pages" | "more", Menu> {
  const here = useLocation().key;
  const [opened, setOpened] = useState<{ name: string; at: string }>();
  if (opened && opened.at !== here) setOpened(undefined);

  function menu(name: string): Menu {
    const open = opened?.name === name;
    return { open, toggle: () => setOpened(open ? undefined : { name, at: here }) };
  }

  return { pages: menu("pages"), more: menu("more") };
}
