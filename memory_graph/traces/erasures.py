"""Lists the records of an agent's erasures."""

from memory_graph.model.erasures import Erasure
from memory_graph.store.paging import Listing

ERASURES = Listing("traces/list_erasures", (str,), Erasure.model_validate)
