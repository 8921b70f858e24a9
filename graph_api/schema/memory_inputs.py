from datetime import datetime

import strawberry
from strawberry import UNSET
from strawberry.scalars import JSON

from graph_api.schema.common import described
from memory_graph.model.vocabulary import CommitmentState


@strawberry.input
class _Details:
    tags: list[str] | None = described("In place of the ones that it has.", default=UNSET)
    expires_at: datetime | None = described("From then on it is never recalled.", default=UNSET)


@strawberry.input(description="A fact's details. A field that is left out stays; null clears one.")
class FactUpdateInput(_Details):
    essential: bool | None = described(
        "Whether it is first in line for every prompt, and never aged.", default=UNSET
    )
    metadata: JSON | None = described(
        "Your own object, in place of all that it has. No model is sent it.", default=UNSET
    )


@strawberry.input(description="A commitment's details. A field that is left out stays; null clears one.")
class CommitmentUpdateInput(_Details):
    state: CommitmentState | None = described("Closing it makes it RESOLVED; OPEN reopens it.", default=UNSET)
    due_at: datetime | None = described("When it is due.", default=UNSET)


@strawberry.input(description="Without userExternalId the fact is agent knowledge.")
class FactAddInput(FactUpdateInput):
    agent_id: strawberry.ID = described("The agent.")
    user_external_id: str | None = described(
        "Whom it is about. An unknown id creates the user.", default=UNSET
    )
    text: str = described("A short, self-contained note.")
    allow_secret: bool = described("Store it even though it holds a password or key.", default=False)
    session_id: strawberry.ID | None = described("The user's session whose snapshot shows it.", default=UNSET)
