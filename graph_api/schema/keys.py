from datetime import datetime

import strawberry
from strawberry import UNSET, Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.connections import Connection, paged
from graph_api.schema.fields import node_field
from graph_api.schema.links import AgentType, SessionType, UserType
from graph_api.schema.own_memory import own_memories_field
from graph_api.schema.payloads import Outcome, Payload
from memory_graph.access.keys import NewKey
from memory_graph.conversations.sessions import SESSIONS
from memory_graph.model import keys as records
from memory_graph.model.conversations import Session
from memory_graph.model.vocabulary import KeyRole
from memory_graph.store.paging import Page, Window


@strawberry.type
class _Scoped:
    role: KeyRole = described("What it may do.")
    expires_at: datetime | None = described("When it stops working.")
    agent = node_field(AgentType | None, "agent_id", "The one agent it reaches. Null for ADMIN.")
    user = node_field(UserType | None, "user_id", "Whose END_USER token it is.")


@strawberry.type(description="A key. Only a hash of its secret is stored.")
class ApiKey(Node, _Scoped):
    name: str | None = described("What it is for.")
    hint: str = described("The last characters of its secret.")
    created_at: datetime = described("When it was made.")
    created_by: str | None = described("The id of the key that made it, or `admin`.")
    revoked_at: datetime | None = described("When it was revoked.")
    revoked_by: str | None = described("The id of the key that revoked it, or `admin`.")


@strawberry.type(description="The key that sent this request. An END_USER token reads nothing but this.")
class Viewer(_Scoped):
    memories: object = own_memories_field()

    @strawberry.field(description="The id that its changes are recorded under.")
    @staticmethod
    def key_id(key: Parent[records.ApiKey]) -> strawberry.ID:
        return strawberry.ID(key.id)

    @paged(Connection[SessionType], "Its user's LIVE sessions, by number. Other keys have none.")
    @staticmethod
    async def sessions(key: Parent[records.ApiKey], info: Info, window: Window) -> Page[Session]:
        return await info.context.loaders.page(
            SESSIONS, key.user_id or "", window, modes=key.modes, channels=key.channels
        )

    @strawberry.field(graphql_type=SessionType | None, description="One of those sessions.")
    @staticmethod
    async def session(key: Parent[records.ApiKey], info: Info, id: strawberry.ID) -> Session | None:
        found = await info.context.loaders.find(Session, id)
        return found if found and key.user_id and not found.deleted_at else None


@strawberry.type(description="The result of making or revoking a key.")
class ApiKeyPayload(Payload):
    @strawberry.field(graphql_type=ApiKey | None, description="Null if the mutation was refused.")
    @staticmethod
    def api_key(outcome: Parent[Outcome]) -> object:
        return outcome.subject.key if isinstance(outcome.subject, NewKey) else outcome.subject

    @strawberry.field(description="A new key's secret. It is shown this once.")
    @staticmethod
    def secret(outcome: Parent[Outcome]) -> str | None:
        return outcome.subject.secret if isinstance(outcome.subject, NewKey) else None


@strawberry.input(description="BUILDER and RUNTIME keys need an agent; END_USER tokens also a user.")
class ApiKeyCreateInput:
    role: KeyRole = described("No stronger than your own. A RUNTIME key makes only END_USER tokens.")
    agent_id: strawberry.ID | None = described("By default, your own key's agent.", default=UNSET)
    user_external_id: str | None = described("An unknown id creates the user.", default=UNSET)
    name: str | None = described("What it is for.", default=UNSET)
    expires_at: datetime | None = described("It never outlasts your own key.", default=UNSET)
