"""The errors that refuse a whole request, and their HTTP statuses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from graphql import GraphQLError
from starlette.responses import JSONResponse, Response

from memory_graph.model.errors import DatabaseUnavailable, ErrorCode, Refusal

_STATUSES = {
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.CONFLICT: 409,
    ErrorCode.TOO_LARGE: 413,
    ErrorCode.MODEL_FAILED: 502,
    ErrorCode.MODEL_NOT_CONFIGURED: 503,
}


@dataclass(eq=False)
class RequestError(Exception):
    """Why a request is refused before anything is done for it, in a form for HTTP and for GraphQL."""

    status: int
    code: str
    message: str
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, error: "RequestError | Refusal | DatabaseUnavailable") -> "RequestError":
        if isinstance(error, Refusal):
            return cls(_STATUSES.get(error.code, 400), error.code.value, error.message)
        return error if isinstance(error, RequestError) else cls(503, error.code, str(error))

    def as_error(self) -> GraphQLError:
        return GraphQLError(self.message, extensions={"code": self.code})

    def as_response(self) -> Response:
        return JSONResponse({"errors": [self.as_error().formatted]}, self.status, self.headers)


EXPECTED = (RequestError, Refusal, DatabaseUnavailable)
"""The failures that a caller is told about in full."""
UNEXPECTED_MESSAGE = "Unexpected error. The server's log has more."
"""All that a caller is told about any other."""
