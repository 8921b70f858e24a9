import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

const outDir = join(import.meta.dirname, "../graph_api/static");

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
  plugins: [gzipAssets()],
  worker: { format: "es" },
  build: {
    outDir,
    emptyOutDir: true,
    license: { fileName: "third-party-licenses.md" },
    reportCompressedSize: false,
    // Monaco is one large chunk, which GraphiQL loads after its first paint.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: {
      input: "graphiql.html",
      // Libraries' "use client" and "use no memo" mean nothing in this bundle, and would bury real warnings.
      checks: { moduleLevelDirective: false },
    },
  },
});
