"""What a caller is told when a field fails: a refusal in full, and nothing of an unexpected error."""

import logging

from graphql import GraphQLError
from strawberry.extensions import MaskErrors

from graph_api.request_errors import UNEXPECTED_MESSAGE
from memory_graph.model.errors import DatabaseUnavailable, Refusal, for_the_log

log = logging.getLogger(__name__)


class ExplainFailures(MaskErrors):
    """Explains the errors of a socket's operations."""

    def anonymise_error(self, error: GraphQLError) -> GraphQLError:
        return explained(error)


def explained(error: GraphQLError) -> GraphQLError:
    if not _was_raised(error):
        return error
    match cause := error.original_error:
        case Refusal():
            message, extensions = cause.message, {"code": cause.code.value, "field": cause.field}
        case DatabaseUnavailable():
            message, extensions = str(cause), {"code": cause.code}
        case RecursionError():
            message, extensions = "The request is nested too deeply.", {"code": "TOO_LARGE"}
        case _:
            log.error("At %s: %s", error.path, for_the_log(cause or error))
            message, extensions = UNEXPECTED_MESSAGE, {"code": "INTERNAL"}
    return GraphQLError(message, error.nodes, path=error.path, extensions=extensions)


def _was_raised(error: GraphQLError) -> bool:
    """Says whether a resolver raised the error.

    Syntax, validation and variable errors are the caller's to read as they are.
    """
    cause = error.original_error
    return cause is not None and not isinstance(cause, GraphQLError) and bool(error.path or not error.nodes)
