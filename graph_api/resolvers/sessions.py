import strawberry

from graph_api.context import Info
from graph_api.schema.common import or_none
from graph_api.schema.payloads import SessionPayload, mutation
from graph_api.schema.sessions import Session, SessionStartInput
from graph_api.schema.turn_inputs import TranscriptImportInput
from memory_graph.access.conversation_rules import user_to_start_for
from memory_graph.conversations import sessions
from memory_graph.conversations.importing import import_transcript
from memory_graph.extraction.reprocessing import reprocess_session
from memory_graph.model import conversations as records


@strawberry.type
class SessionQueries:
    @strawberry.field(graphql_type=Session | None, description="A session. Null if the id is unknown.")
    async def session(self, info: Info, id: strawberry.ID) -> records.Session | None:
        return await info.context.loaders.find(records.Session, id)


@strawberry.type
class SessionMutations:
    @mutation(SessionPayload, "Starts a session with a clean transcript.")
    async def session_start(self, info: Info, input: SessionStartInput) -> records.Session:
        services, key, external_id = info.context.services, info.context.key, input.external_id or None
        user = await user_to_start_for(services.database, key, input.mode, or_none(input.user_external_id))
        return await sessions.start_session(services, input.agent_id, user, input.mode, external_id)

    @mutation(SessionPayload, "Ends a session. Ending it again changes nothing.")
    async def session_end(self, info: Info, id: strawberry.ID) -> records.Session:
        return await sessions.end_session(info.context.services, id)

    @mutation(SessionPayload, "Ends a session, and returns a clean one for the same user and mode.")
    async def session_reset(self, info: Info, id: strawberry.ID) -> records.Session:
        return await sessions.reset_session(info.context.services, id)

    @mutation(SessionPayload, "Hides a session and stops recall from it. Facts and traces stay.")
    async def session_delete(self, info: Info, id: strawberry.ID) -> records.Session:
        return await sessions.delete_session(info.context.services, id)

    @mutation(
        SessionPayload, "Extracts from a session again. It undoes no edit and brings back nothing deleted."
    )
    async def session_reprocess(self, info: Info, id: strawberry.ID) -> records.Session:
        return await reprocess_session(info.context.services, id)

    @mutation(SessionPayload, "Imports one finished session.")
    async def transcript_import(self, info: Info, input: TranscriptImportInput) -> records.Session:
        said = [message.incoming(message.at, message.external_id or None) for message in input.messages]
        return await import_transcript(
            info.context.services, input.agent_id, input.user_external_id, input.external_id or None, said
        )
