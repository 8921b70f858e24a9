"""GraphQL types, inputs and payloads. Their values are the domain's own records."""

from graph_api.schema import enums as enums  # Every type needs them declared first.
