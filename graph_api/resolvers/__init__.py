"""Root queries, mutations and subscriptions. Each calls one function of the domain."""
