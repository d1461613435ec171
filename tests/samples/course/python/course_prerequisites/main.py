"""Orders courses by depth-first search. The second catalogue has a cycle."""

import sys


class CycleError(ValueError):
    def __init__(self, path):
        super().__init__(" needs ".join(path))
        self.path = path


def study_order(needs):
    order, active, finished = [], [], {}
    clock = 0

    def visit(course):
        nonlocal clock
        if course in finished:
            return
        if course in active:
            raise CycleError(active[active.index(course) :] + [course])
        active.append(course)
        try:
            for earlier in needs.get(course, []):
                visit(earlier)
        finally:
            active.pop()
            clock += 1
        finished[course] = clock
        order.append(course)

    for course in sorted(needs):
        visit(course)
    return order


catalogue = {
    "compilers": ["structures", "automata"],
    "automata": ["logic"],
    "structures": ["intro", "logic"],
    "databases": ["structures"],
}
print(*study_order(catalogue), sep=", ")
catalogue["logic"] = ["compilers"]
print("After the change:")
sys.stdout.flush()
print(study_order(catalogue))
