import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Kind, parse, print, separateOperations } from "graphql";
import { defineConfig, type Plugin } from "vite";

const outDir = join(import.meta.dirname, "../graph_api/static");

/**
 * Serves `#operations`: each operation in the .graphql files, with the fragments that it uses, as `<Name>Document`.
 * Its types come from codegen.yml, so that building needs no generator and nothing generated is committed.
 */
function operations(): Plugin {
  const id = "\0operations";
  return {
    name: "operations",
    enforce: "pre",
    resolveId: (name) => (name === "#operations" ? id : null),
    load(wanted) {
      if (wanted !== id) return null;
      const source = join(import.meta.dirname, "src");
      const definitions = readdirSync(source, { recursive: true, encoding: "utf8" })
        .filter((name) => name.endsWith(".graphql") && !name.startsWith("graphiql"))
        .flatMap((name) => parse(readFileSync(join(source, name), "utf8")).definitions);
      return Object.entries(separateOperations({ kind: Kind.DOCUMENT, definitions }))
        .map(([name, document]) => `export const ${name}Document = ${JSON.stringify(print(document))};`)
        .join("\n");
    },
  };
}

/** Compresses each asset once, here, so that the server spends no time on it. */
function gzipAssets(): Plugin {
  return {
    name: "gzip-assets",
    writeBundle() {
      const folder = join(outDir, "assets");
      for (const name of readdirSync(folder)) {
        const path = join(folder, name);
        writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
      }
    },
  };
}

export default defineConfig({
  plugins: [operations(), gzipAssets()],
  worker: { format: "es" },
  build: {
    outDir,
    emptyOutDir: true,
    license: { fileName: "third-party-licenses.md" },
    // The console's Content-Security-Policy allows no data: address.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // Monaco is one large chunk, which GraphiQL loads after its first paint.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: {
      input: ["index.html", "graphiql.html"],
      // Libraries' "use client" and "use no memo" mean nothing in this bundle, and would bury real warnings.
      checks: { moduleLevelDirective: false },
    },
  },
});
