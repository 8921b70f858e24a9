"""Measures a GraphQL document before it is validated or run, in time linear in its length."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import graphql as gql

from graph_api.permissions import role_for
from memory_graph.model.vocabulary import KeyRole
from memory_graph.store.paging import LARGEST_PAGE

_UNPAGED_LIST = 10
_PAGE_ITEMS = ("nodes", "edges")
_WORK = {
    "User.recall": 100,
    "Agent.search": 1_000,
    "Session.verify": 100,
    "Manifest.messages": 5,
    "Note.trainingExample": 5,
    "Agent.doubts": 10_000,
    "Mutation.factPropose": 20_000,
    "Agent.retentionPreview": 100_000,
    "Query.erasurePreview": 100_000,
    "Mutation.turnAttribute": 1_000_000,
}
"""Fields that cost more than the objects they return."""


@dataclass
class Shape:
    depth: int = 0
    aliases: int = 0
    cost: int = 0
    item_cost: int = 0
    """Of one item, if this selection is on a page. Its parent knows how many there are."""
    names: Counter[str] = field(default_factory=Counter)
    forbidden: tuple[str, KeyRole] | None = None
    """A field that the key may not read, and the role that may."""

    def add(self, other: "Shape") -> None:
        # Validation compares a repeated field with each of its twins, which takes quadratic time.
        self.aliases += other.aliases + len(self.names.keys() & other.names.keys())
        self.depth = max(self.depth, other.depth)
        self.cost += other.cost
        self.item_cost += other.item_cost
        self.names.update(other.names.keys())
        self.forbidden = self.forbidden or other.forbidden


class QueryAnalyser:
    """Finds an operation's depth, aliases, cost and forbidden fields.

    What the schema lacks is passed over here, and left for validation to refuse.
    """

    def __init__(
        self,
        schema: gql.GraphQLSchema,
        document: gql.DocumentNode,
        role: KeyRole,
        sizes: Mapping[str, int | None],
    ) -> None:
        self._schema, self._document, self._role = schema, document, role
        self._sizes = dict(sizes)
        self._fragments = {
            each.name.value: each
            for each in document.definitions
            if isinstance(each, gql.FragmentDefinitionNode)
        }
        self._measured: dict[str, Shape] = {}

    def operation(self, operation: gql.OperationDefinitionNode) -> Shape:
        for definition in operation.variable_definitions or ():
            if isinstance(definition.default_value, gql.IntValueNode):
                self._sizes.setdefault(definition.variable.name.value, _number(definition.default_value))
        return self._selection(operation.selection_set, self._schema.get_root_type(operation.operation))

    def aliases_elsewhere(self, operation: gql.OperationDefinitionNode) -> int:
        """Counts the aliases in the document's other operations and fragments.

        Those are validated, though they are not run.
        """
        others = (
            self._selection(each.selection_set, self._schema.get_root_type(each.operation))
            for each in self._document.definitions
            if isinstance(each, gql.OperationDefinitionNode) and each is not operation
        )
        aliases = sum(each.aliases for each in others)
        return aliases + sum(
            self._fragment(name).aliases for name in self._fragments if name not in self._measured
        )

    def _selection(self, selection: gql.SelectionSetNode | None, parent: Any) -> Shape:
        shape = Shape()
        for node in selection.selections if selection else ():
            if isinstance(node, gql.FieldNode):
                shape.add(self._field(node, parent))
            elif isinstance(node, gql.FragmentSpreadNode):
                shape.add(self._fragment(node.name.value))
            elif isinstance(node, gql.InlineFragmentNode):
                on = self._schema.get_type(node.type_condition.name.value) if node.type_condition else parent
                shape.add(self._selection(node.selection_set, on))
        return shape

    def _fragment(self, name: str) -> Shape:
        if name not in self._measured:
            self._measured[name] = Shape()  # What a fragment that spreads itself finds.
            if fragment := self._fragments.get(name):
                on = self._schema.get_type(fragment.type_condition.name.value)
                self._measured[name] = self._selection(fragment.selection_set, on)
        return self._measured[name]

    def _field(self, node: gql.FieldNode, parent: Any) -> Shape:
        name = node.name.value
        definition = self._schema.get_field(parent, name) if hasattr(parent, "fields") else None
        inner = self._selection(node.selection_set, definition and gql.get_named_type(definition.type))
        shape = Shape(inner.depth + 1, inner.aliases + bool(node.alias), forbidden=inner.forbidden)
        shape.names[(node.alias or node.name).value] = 1
        if definition is None:
            return shape

        place, needed = f"{parent.name}.{name}", role_for(parent.name, name)
        if not self._role.covers(needed):
            # A mutation says so in its own `userErrors`, and then nothing under it is read.
            shape.forbidden = None if parent is self._schema.mutation_type else (place, needed)
            return shape
        each = bool(node.selection_set or node.alias) + inner.cost
        if name in _PAGE_ITEMS and parent.name.endswith("Connection"):
            shape.item_cost = each
        elif node.selection_set and gql.is_list_type(gql.get_nullable_type(definition.type)):
            shape.cost = each * self._size(node, definition, _UNPAGED_LIST)
        else:
            shape.cost = each + inner.item_cost * self._size(node, definition, 0)
        shape.cost += _WORK.get(place, 0)
        return shape

    def _size(self, node: gql.FieldNode, definition: gql.GraphQLField, otherwise: int) -> int:
        given = _arguments(node)
        for name in ("last", "first", "limit"):
            value = given.get(name)
            size = (
                self._sizes.get(value.name.value) if isinstance(value, gql.VariableNode) else _number(value)
            )
            if size is not None:
                return min(max(size, 0), LARGEST_PAGE)
            if name in definition.args and (usual := _default(definition.args[name])) is not None:
                return usual
        return otherwise


def _arguments(node: gql.FieldNode) -> dict[str, gql.ValueNode]:
    return {argument.name.value: argument.value for argument in node.arguments or ()}


def _number(value: object) -> Any:
    return int(value.value[:12]) if isinstance(value, gql.IntValueNode) else None


def _default(argument: gql.GraphQLArgument) -> int | None:
    value = argument.default.value if argument.default else argument.default_value
    return value if isinstance(value, int) else None
