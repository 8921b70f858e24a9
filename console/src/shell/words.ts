import { defineWords } from "../language/language";

export const useWords = defineWords({
  en: {
    skip: "Skip to the content",
    navigation: "Main",
    menu: "Preferences",
    language: "Language",
    theme: "Theme",
    themes: { system: "Same as the system", light: "Light", dark: "Dark" },
    signOut: "Sign out",
    notFound: "There is nothing here",
    notFoundHint: "The address may be mistyped, or this key may not see it.",
    home: "Go to the agents",
    crashed: "The console hit an error",
    reload: "Reload",
  },
  es: {
    skip: "Saltar al contenido",
    navigation: "Principal",
    menu: "Preferencias",
    language: "Idioma",
    theme: "Tema",
    themes: { system: "Igual que el sistema", light: "Claro", dark: "Oscuro" },
    signOut: "Cerrar sesión",
    notFound: "Aquí no hay nada",
    notFoundHint: "Puede que la dirección esté mal escrita o que esta clave no tenga acceso.",
    home: "Ir a los agentes",
    crashed: "La consola tuvo un error",
    reload: "Recargar",
  },
});
