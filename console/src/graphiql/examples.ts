const files = import.meta.glob<string>("./examples/*.graphql", { query: "?raw", import: "default", eager: true });

/** The tabs of a first visit, in the order of their files' names. */
export const EXAMPLE_TABS = Object.entries(files)
  .toSorted(([one], [other]) => one.localeCompare(other))
  .map(([, query]) => ({ query }));
