# Types each operation from the schema snapshot. Only the type check reads the result: see vite.config.ts.
schema: ../docs/schema.graphql
documents:
  - src/**/*.graphql
  - "!src/graphiql/**"
generates:
  generated/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      documentMode: string
      enumsAsTypes: true
      useTypeImports: true
      scalars: { Date: string, DateTime: string, JSON: unknown }
