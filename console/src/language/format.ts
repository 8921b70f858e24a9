/** Dates, numbers and money, in the chosen language and the browser's time zone. */
import { defineWords, type Language, localeOf } from "./language";

const DAY_MS = 86_400_000;
const localDay = new Intl.DateTimeFormat("sv");

const midnight = (moment: string | number) => new Date(moment).setHours(0, 0, 0, 0);
const daysUntil = (moment: string) => Math.round((midnight(moment) - midnight(Date.now())) / DAY_MS);

/** As 2026-05-28, which is how Swedish writes it. */
function day(moment: string, timeZone?: string): string {
  if (timeZone) return new Date(moment).toLocaleDateString("sv", { timeZone });
  return localDay.format(new Date(moment));
}

type Phrases = Record<"today" | "yesterday" | "noExpiry" | "expired" | "expiresToday", string> &
  Record<"ago" | "expiresIn", (days: number) => string>;

function formats(chosen: Language, phrases: Phrases) {
  const locale = localeOf(chosen);
  const clock = new Intl.DateTimeFormat(locale, { timeStyle: "short" });
  const whole = new Intl.NumberFormat(locale);
  const decimal = new Intl.NumberFormat(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const time = (moment: string) => clock.format(new Date(moment));
  return {
    day,
    time,
    moment: (moment: string) => `${day(moment)} ${time(moment)}`,
    number: (value: number) => whole.format(value),
    score: (value: number) => decimal.format(value),
    duration: (ms: number) => (ms < 1000 ? `${ms} ms` : `${decimal.format(ms / 1000)} s`),
    money: ({ amount, currency }: { amount: number; currency: string }) =>
      amount.toLocaleString(locale, { style: "currency", currency }),
    /** Cents would hide what one turn costs, so a small amount has two significant digits. */
    dollars: (amount: number) =>
      amount.toLocaleString(locale, {
        style: "currency",
        currency: "USD",
        ...(amount > 0 && amount < 0.1 && { maximumSignificantDigits: 2 }),
      }),
    ago(moment: string): string {
      const days = -daysUntil(moment);
      if (days <= 0) return phrases.today;
      return days === 1 ? phrases.yesterday : phrases.ago(days);
    },
    expiry(moment: string | null | undefined): string {
      if (!moment) return phrases.noExpiry;
      if (Date.parse(moment) <= Date.now()) return phrases.expired;
      return daysUntil(moment) === 0 ? phrases.expiresToday : phrases.expiresIn(daysUntil(moment));
    },
  };
}

export const useFormat = defineWords({
  en: formats("en", {
    today: "today",
    yesterday: "yesterday",
    ago: (days) => `${days}d ago`,
    noExpiry: "no expiry",
    expired: "expired",
    expiresToday: "expires today",
    expiresIn: (days) => `expires in ${days}d`,
  }),
  es: formats("es", {
    today: "hoy",
    yesterday: "ayer",
    ago: (days) => `hace ${days} d`,
    noExpiry: "no caduca",
    expired: "caducado",
    expiresToday: "caduca hoy",
    expiresIn: (days) => `caduca en ${days} d`,
  }),
});
