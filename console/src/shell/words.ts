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
    adminKeys: "Admin keys",
    wrongKey: "The console needs a BUILDER or ADMIN key",
    wrongKeyHint: (role: string) =>
      `This key's role is ${role}. It can use the API, but cannot browse or change memory.`,
    otherKey: "Use another key",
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
    adminKeys: "Claves de admin",
    wrongKey: "La consola necesita una clave BUILDER o ADMIN",
    wrongKeyHint: (role) =>
      `El rol de esta clave es ${role}. Puede usar la API, pero no explorar ni cambiar la memoria.`,
    otherKey: "Usar otra clave",
    notFound: "Aquí no hay nada",
    notFoundHint: "Puede que la dirección esté mal escrita o que esta clave no tenga acceso.",
    home: "Ir a los agentes",
    crashed: "La consola tuvo un error",
    reload: "Recargar",
  },
});
