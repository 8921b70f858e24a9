import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link } from "react-router";
import { useCommon } from "../language/common";
import { useFormat } from "../language/format";

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Rastro` : "Rastro";
    // What takes a page's place may set none, and must not show an erased user's name.
    return () => void (document.title = "Rastro");
  }, [title]);
}

export function Crumbs({ links }: { links: { to: string; label: string | undefined }[] }) {
  return (
    <nav className="crumbs" aria-label={useCommon().breadcrumbs}>
      {links
        .filter(({ label }) => label)
        .map(({ to, label }) => (
          <span key={to}>
            <Link to={to}>{label}</Link>
            <ChevronRight aria-hidden />
          </span>
        ))}
    </nav>
  );
}

type PageProps = { title: string; lead?: string; above?: ReactNode; actions?: ReactNode; children: ReactNode };

export function Page({ title, lead, above, actions, children }: PageProps) {
  useTitle(title);
  return (
    <div className="scroller">
      <div className="page">
        <div className="page-head">
          <div>
            {above}
            <h1>{title}</h1>
            {lead && <p>{lead}</p>}
          </div>
          <div className="buttons">{actions}</div>
        </div>
        {children}
      </div>
    </div>
  );
}

type SectionProps = { title: ReactNode; count?: number; aside?: ReactNode; level?: "h2" | "h3"; children: ReactNode };

export function Section({ title, count, aside, level: Heading = "h3", children }: SectionProps) {
  const format = useFormat();
  return (
    <section className="section">
      <div className="section-head">
        <Heading>{title}</Heading>
        {count !== undefined && <span className="count">{format.number(count)}</span>}
        <div>{aside}</div>
      </div>
      {children}
    </section>
  );
}

export type Figure = { label: string; value: number | string | undefined; alarming?: boolean };

export function Figures({ figures, className = "" }: { figures: Figure[]; className?: string }) {
  const format = useFormat();
  return (
    <dl className={`figures ${className}`}>
      {figures.map(({ label, value, alarming }) => (
        <div key={label} className={alarming ? "alarming" : undefined}>
          <dt>{label}</dt>
          <dd>{typeof value === "number" ? format.number(value) : (value ?? "–")}</dd>
        </div>
      ))}
    </dl>
  );
}
