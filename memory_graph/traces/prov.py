"""A trace as a W3C PROV-JSON document: texts are entities, turns are activities, and people and models agents."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from more_itertools import chunked

from memory_graph.memories.listing import read_revisions
from memory_graph.model.base import Record
from memory_graph.model.conversations import Message, Turn, reply_of
from memory_graph.model.derived import Derived
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.ids import kind_of, lookup_key
from memory_graph.model.injections import Injection, injections_of
from memory_graph.model.memories import Memory
from memory_graph.model.uses import Use
from memory_graph.model.vocabulary import Role
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_node, read_nodes
from memory_graph.store.paging import LARGEST_PAGE
from memory_graph.traces.injections import INJECTIONS, read_contents, read_manifests
from memory_graph.traces.sources import BUILT_ON, SOURCES, read_extracted
from memory_graph.traces.transcripts import read_messages
from memory_graph.traces.uses import USES, read_uses

Json = dict[str, Any]


async def as_prov(database: Database, node_id: str) -> Json:
    """Returns the PROV-JSON of a text's sources, injections and uses, or of what a turn received, used and gave."""
    subject, document = await read_node(database, node_id), _Document(database)
    if isinstance(subject, Turn):
        await document.add_received(subject)
    elif isinstance(subject, Memory | Derived):
        await document.add_sent(subject)
    else:
        raise Refusal(
            ErrorCode.NOT_FOUND, "No memory, portrait, summary, digest or turn has this id.", "--trace"
        )
    return await document.finished()


class _Document:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._records: defaultdict[str, Json] = defaultdict(dict)
        self._turn_ids: dict[str, None] = {}
        self._item_ids: set[str] = set()
        self._uses: defaultdict[str, list[Use]] = defaultdict(list)

    async def add_sent(self, item: Memory | Derived) -> None:
        built_on = BUILT_ON.every(self._database, item.id, kind="")
        for each in [item, *[derived async for derived in built_on]]:
            await self._add_item(each)
            async for injection in INJECTIONS.every(self._database, each.id):
                self._add_injection(injection)
            async for use in USES.every(self._database, each.id, relation=None):
                self._uses[use.turn_id].append(use)

    async def add_received(self, turn: Turn) -> None:
        self._turn_ids[turn.id] = None
        [manifests] = await read_manifests(self._database, [turn.id])
        [extracted] = await read_extracted(self._database, [turn.id])
        [self._uses[turn.id]] = await read_uses(self._database, [turn.id])
        contents = await read_contents(
            self._database, {id for m in manifests for id in m.detail.content_ids()}
        )
        sent = {
            (each.item_id, each.revision): each
            for m in reversed(manifests)
            for each in injections_of(m, contents)
        }
        for injection in sent.values():
            self._add_injection(injection)
        for item in (*(await read_nodes(self._database, {id for id, _ in sent})).values(), *extracted):
            await self._add_item(item)

    async def finished(self) -> Json:
        for page in chunked(list(self._turn_ids), LARGEST_PAGE):
            turns = await read_nodes(self._database, page)
            for turn_id, messages in zip(page, await read_messages(self._database, page), strict=True):
                if isinstance(turn := turns.get(turn_id), Turn):
                    self._add_turn(turn, messages)
                if reply := reply_of(messages):
                    for use in self._uses[turn_id]:
                        self._add_use(use, reply)
        return {"prefix": {"rastro": "urn:rastro:"}, **self._records}

    async def _add_item(self, item: Record) -> None:
        if item.id in self._item_ids:
            return
        self._item_ids.add(item.id)
        if isinstance(item, Memory):
            await self._add_memory(item)
        elif isinstance(item, Derived):
            self._add("entity", item.id, value=item.text, at=item.created_at)
            self._attribute(item.id, item.writer, "SoftwareAgent")
            for row in (await read_nodes(self._database, item.source_ids)).values():
                await self._add_item(row)
                self._relate("wasDerivedFrom", generatedEntity=item.id, usedEntity=row.id)
        elif isinstance(item, Message):
            self._turn_ids[item.turn_id] = None
        else:
            self._add("entity", item.id)

    async def _add_memory(self, memory: Memory) -> None:
        standing = {"status": memory.status, "provenance": memory.provenance, "deletedAt": memory.deleted_at}
        self._add("entity", memory.id, memory.kind.capitalize(), value=memory.text, **standing)
        [revisions] = await read_revisions(self._database, [memory.id])
        for each in revisions:
            name = _revision(memory.id, each.number)
            self._add("entity", name, "Revision", value=each.text, at=each.at, provenance=each.provenance)
            self._relate("specializationOf", specificEntity=name, generalEntity=memory.id)
            self._attribute(
                name, each.author or memory.extractor, "Person" if each.author else "SoftwareAgent"
            )
            if each.number > 1:
                older = _revision(memory.id, each.number - 1)
                self._relate(
                    "wasDerivedFrom", _typed("prov:Revision"), generatedEntity=name, usedEntity=older
                )
        async for source in SOURCES.every(self._database, memory.id):
            self._turn_ids[source.message.turn_id] = None
            quote = _typed("prov:Quotation") | _own(quote=source.quote, start=source.start, end=source.end)
            self._relate(
                "wasDerivedFrom", quote, generatedEntity=_revision(memory.id, 1), usedEntity=source.message.id
            )

    def _add_injection(self, injection: Injection) -> None:
        self._turn_ids[injection.turn_id] = None
        details = _own(text=injection.text, layer=injection.layer, rank=injection.rank, score=injection.score)
        self._relate("used", details, activity=injection.turn_id, entity=_as_sent(injection))

    def _add_use(self, use: Use, reply: Message) -> None:
        """PROV's `used` is for what is certain, so an estimate is only an influence."""
        words = _own(quote=reply.text[use.start : use.end], start=use.start, end=use.end)
        judged = _own(relation=use.relation, score=use.score, method=use.method)
        details = _typed("rastro:EstimatedUse") | words | judged
        self._relate("wasInfluencedBy", details, influencee=reply.id, influencer=_as_sent(use))

    def _add_turn(self, turn: Turn, messages: Iterable[Message]) -> None:
        details: Json = {"index": turn.index, "channel": turn.channel, "replacedAt": turn.replaced_at}
        self._add("activity", turn.id, session=turn.session_id, **details)
        self._records["activity"][f"rastro:{turn.id}"]["prov:startTime"] = turn.at.isoformat()
        self._add("agent", turn.agent_id, "prov:SoftwareAgent")
        self._relate("wasAssociatedWith", activity=turn.id, agent=turn.agent_id)
        for message in messages:
            self._add("entity", message.id, value=message.text, role=message.role, at=message.at)
            relation = "wasGeneratedBy" if message.role == Role.ASSISTANT else "used"
            self._relate(relation, entity=message.id, activity=turn.id)
            if (
                message.role == Role.USER
                and kind_of(turn.owner_id) == "user"
                and not turn.channel.only_records
            ):
                self._add("agent", turn.owner_id, "prov:Person")
                self._relate("wasAttributedTo", entity=message.id, agent=turn.owner_id)

    def _attribute(self, entity: str, writer: str | None, kind: str) -> None:
        """Attributes an entity to its writer, under a hash, since a model's name may not be a valid id."""
        if writer:
            agent = f"writer_{lookup_key('', writer)[:16]}"
            self._add("agent", agent, f"prov:{kind}", name=writer)
            self._relate("wasAttributedTo", entity=entity, agent=agent)

    def _add(
        self, record: str, id: str, kind: str = "", *, value: str | None = None, **details: object
    ) -> None:
        kind = kind or kind_of(id).capitalize()
        text = {} if value is None else {"prov:value": value}
        self._records[record][f"rastro:{id}"] = (
            _typed(kind if ":" in kind else f"rastro:{kind}") | text | _own(**details)
        )

    def _relate(self, relation: str, details: Json | None = None, **ends: str) -> None:
        named = {f"prov:{end}": f"rastro:{id}" for end, id in ends.items()}
        self._records[relation][f"_:{relation}{len(self._records[relation]) + 1}"] = named | (details or {})


def _revision(memory_id: str, number: int) -> str:
    return f"{memory_id}-r{number}"


def _as_sent(sent: Injection | Use) -> str:
    return _revision(sent.item_id, sent.revision) if sent.revision else sent.item_id


def _typed(name: str) -> Json:
    return {"prov:type": {"$": name, "type": "xsd:QName"}}


def _own(**details: object) -> Json:
    return {
        f"rastro:{name}": {"$": value.isoformat(), "type": "xsd:dateTime"}
        if isinstance(value, datetime)
        else value
        for name, value in details.items()
        if value is not None
    }
