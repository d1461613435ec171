"""Logging the objects that variables reach, where they are new or have changed."""

from __future__ import annotations

from _weakref import ref as weak_reference
from collections import defaultdict
from itertools import chain, compress, count
from operator import is_not

from .contents import Layout, Name, Row, layout_of
from .kinds import identity_of
from .labels import SHORT_INT, describe, is_opaque
from .log import Log
from .watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    Found = list[tuple["Seen", Any]]

# Fewer objects are walked in less time than it takes to watch them.
FEWEST_WATCHED = 32
# A watch keeps dead objects too, so it is renewed from time to time.
MOST_WATCHED_PER_VISITED = 4


class Seen:
    """An object of the program's. It keeps its identity while a variable or a holder has this."""

    def __init__(self, identity: str, layout: Layout) -> None:
        self.identity, self.layout = identity, layout
        self.reference = f"\x05{layout.name}\x05{identity}"
        self.record, self.step, self.length = "", 0, 0
        self.held: list[Seen] = []
        # A long row of numbers is often as it was at the last step.
        self.ints: list[int] = []
        self.int_texts: list[str] = []
        self.indices: list[int] = []
        self.ints_as_cells = ""
        self.rows: dict[int, Seen] = {}
        self.pinned: object = None
        self.is_held_by_a_frame = False

    def update_ints(self, values: list[Any]) -> bool:
        """Writes only those that have changed, and says whether all are still short integers."""
        changed = [*compress(self.indices, map(is_not, values, self.ints))]
        if not changed:
            return True
        if not are_short_ints([values[index] for index in changed]):
            return False
        for index in changed:
            self.int_texts[index] = repr(values[index])
        self.ints, self.ints_as_cells = values, "\t".join(self.int_texts)
        return True


class Heap:
    """The one walk over objects. A test's values take it too, with no limit on the items."""

    record_start = "object"
    layout_of = staticmethod(layout_of)
    describe = staticmethod(describe)

    def __init__(self, log: Log, most_items: int) -> None:
        self.log, self.most_items = log, most_items
        self.layouts: dict[int, tuple[type, Layout | None]] = {}
        self.seen: dict[int, weak_reference[Seen]] = {}
        self.identities = count()
        self.step = self.last_cut_step = 0
        # Python gives a new list the `id` of one that has just died. Keeping a list alive for one
        # more step prevents that, and no program can tell, unless it has something to finalise.
        self.may_pin = True
        self.has_default_dict = self.has_bytearray = False
        # What the present walk has read. It goes on over many steps if all of that is watched.
        self.visited: dict[str, None] = {}  # Their identities, in order.
        self.items_read = 0
        self.is_all_watched = self.may_go_on = False
        self.watch: Watch | None = None

    def stop_pinning(self) -> None:
        if self.may_pin:
            if self.watch:
                self.watch.unchanged.clear()  # A walk may be under way.
            self.may_pin, self.may_go_on, self.watch = False, False, None
            for seen in filter(None, [known() for known in self.seen.values()]):
                seen.pinned = None

    def stays_when_read(self) -> bool:
        """Whether the last walk is whole, and holds as long as the program only looks things up."""
        return self.last_cut_step != self.step and not self.has_default_dict

    def cell(self, value: Any, found: Found) -> str:
        """A value as text, or a reference. What it refers to is added to `found`."""
        kind = type(value)
        if kind is int and -SHORT_INT < value < SHORT_INT:
            return repr(value)
        if value is None:
            return "nNone"
        if kind is Name:
            return value  # type: ignore[no-any-return]
        if id(kind) not in self.layouts:
            self.layouts[id(kind)] = kind, self.layout_of(kind)
            self.has_default_dict |= issubclass(kind, defaultdict)
            self.has_bytearray |= kind is bytearray
        layout = self.layouts[id(kind)][1]
        if layout is None:
            return self.describe(value)
        known = self.seen.get(id(value))
        seen = known() if known else None
        if seen is None or seen.layout is not layout or not self.is_same(seen, value):
            seen = self.see(value, layout)
        found.append((seen, value))
        return seen.reference

    def is_same(self, seen: Seen, value: object) -> bool:
        can_be_checked = seen.pinned is None and seen.layout.takes_weak_references
        return not can_be_checked or seen.identity == f"o{identity_of(value)}"

    def new_identity(self, value: object, layout: Layout) -> str:
        if layout.takes_weak_references:
            return f"o{identity_of(value)}"
        return str(next(self.identities))

    def see(self, value: object, layout: Layout) -> Seen:
        seen = Seen(self.new_identity(value, layout), layout)
        seen.pinned = value if self.may_pin else None
        self.seen[id(value)] = weak_reference(seen)
        return seen

    def report(self, thread: str, groups: Iterable[Found]) -> None:
        changed: list[Seen] = self.watch.take_changed() if self.watch else []
        if self.may_go_on:
            changed = [seen for seen in changed if seen.step == self.step]
            for seen in changed:
                seen.step -= 1
                self.visited.pop(seen.identity, None)
            groups = chain(groups, [[(seen, seen.pinned) for seen in changed]])
        else:
            self.start_walk()
        self.may_go_on = False  # This holds too if the walk ends in an error.
        if not self.walk(thread, groups):
            self.last_cut_step = self.step
            return self.log.write(thread, "\t".join(["data", "cut", *self.visited]))
        self.log.write(thread, "data")
        if self.watch and self.is_all_watched and not self.has_bytearray:
            self.may_go_on = self.items_read < self.most_items

    def start_walk(self) -> None:
        """The last walk tells whether this one is worth watching."""
        if len(self.visited) < FEWEST_WATCHED or not self.may_pin or self.has_bytearray:
            self.watch = None
        elif not self.watch or self.watch.additions > MOST_WATCHED_PER_VISITED * len(self.visited):
            self.watch = Watch()
        self.step += 1
        self.visited, self.items_read, self.is_all_watched = {}, 0, True

    def walk(self, thread: str, groups: Iterable[Found]) -> bool:
        """Walks from each group in turn, and says whether there was room for all of them."""
        room, step, visited = self.most_items, self.step, self.visited
        unchanged = self.watch.unchanged if self.watch else set()
        for pending in groups:
            for seen, value in pending:  # It grows meanwhile.
                if seen.step == step:
                    continue
                if room <= 0:
                    return False
                if seen in unchanged and seen.length <= room and seen.step >= self.last_cut_step:
                    for held in seen.held:
                        pending.append((held, held.pinned))
                else:
                    self.visit(thread, seen, value, room, pending)
                seen.step, visited[seen.identity] = step, None
                room -= seen.length or 1
        self.items_read += self.most_items - room
        return True

    def visit(self, thread: str, seen: Seen, value: object, room: int, pending: Found) -> None:
        # The watching starts before the reading, so that no change can fall between the two.
        watch = self.watch if seen.length <= room else None
        is_watched = watch is not None and watch.add(seen, value, seen.layout.dicts_of(value))
        length, values = seen.layout.read(value, room)
        found: Found = []
        if values and type(values[0]) is Row:
            cells = "\t".join([self.row(seen, row, found) for row in values])
        elif len(values) == len(seen.ints) > 0 and seen.update_ints(values):
            cells = seen.ints_as_cells
        elif len(values) > 8 and are_short_ints(values):
            seen.ints, seen.int_texts = values, [*map(repr, values)]
            seen.indices = [*range(len(values))]
            cells = seen.ints_as_cells = "\t".join(seen.int_texts)
        else:
            cells = "\t".join([self.cell(item, found) for item in values])
            if self.may_pin and is_opaque(cells):
                self.stop_pinning()
        seen.held = [held for held, _ in found]
        pending += found
        record = f"{length}\t{cells}" if values else str(length)
        if record != seen.record or seen.step < self.last_cut_step:
            heading = f"{seen.identity}\t{seen.layout.stated_kind}\t{seen.layout.name}"
            self.log.write(thread, f"{self.record_start}\t{heading}\t{record}")
        seen.record, seen.length = record, length
        if self.watch and is_watched and length <= room:
            self.watch.unchanged.add(seen)
        elif self.watch:
            self.watch.unchanged.discard(seen)
            self.is_all_watched = False

    def row(self, whole: Seen, row: Row, found: Found) -> str:
        if row.index not in whole.rows:
            whole.rows[row.index] = Seen(f"{whole.identity}.{row.index}", whole.layout)
        found.append((whole.rows[row.index], row.array[row.index]))
        return whole.rows[row.index].reference


def are_short_ints(values: list[Any]) -> bool:
    """A long list most often holds these, and they need no call of ours each."""
    are_ints = {*map(id, map(type, values))} == {id(int)}
    return are_ints and -SHORT_INT < min(values) and max(values) < SHORT_INT
