"""One thread's tree, from Python's side."""

import numpy as np

from ai.checkers.history import History
from ai.checkers.job import Job
from ai.checkers.records import Search, record
from ai.checkers.stakes import write_stakes
from ai.checkers.styles import SHREWD_SPREAD
from ai.checkers.tree import NODE, WALK, Nodes, add_node, on_root_scale
from ai.checkers.tree_kernel import ROOM_FOR_A_WALK, grow

MOST_NODES = 2_500_000  # 80 MB, for all the threads together


class Grower:
    """The root is node 0, and the candidate moves follow it."""

    def __init__(self, job: Job, search: Search, history: History, moves: list[int]) -> None:
        self._flag, self._history, self.search = job.flag, history, search
        room = min(MOST_NODES // job.threads, int(search["most_nodes"]))  # each node costs a position
        self.nodes: Nodes = np.zeros(max(room, 0) + 1 + len(moves) + ROOM_FOR_A_WALK, NODE)
        self.nodes[0]["first"], self.nodes[0]["width"] = 1, len(moves)
        self.candidates: Nodes = self.nodes[1 : 1 + len(moves)]
        walk = self.walk = record(WALK)
        walk["board"], walk["used"] = search["board"], 1
        walk["seeker"], walk["horizon"] = job.corner, job.deepest
        if not search["contest"]:
            write_stakes(job.state, search, walk)
        for move in moves:
            look = on_root_scale(search, walk, job.corner, move, job.looks[move])
            shortfall = (job.looks[moves[0]] - job.looks[move]) / SHREWD_SPREAD
            add_node(self.nodes, walk, move, look, 0 if job.limits.all_moves else shortfall)

    def grow(self, walks: int, seed: int) -> None:
        """A full tree starts again from its candidates, which keep what they have learnt."""
        while walks := grow(self.search, self._flag, self.nodes, self._history, self.walk, walks):
            if self.search["halted"]:
                return
            self.candidates["width"] = 0
            self.walk["used"], self.walk["seed"] = 1 + len(self.candidates), seed + walks

    def likeliest_after(self, candidate: int) -> list[int]:
        node, line = self.candidates[candidate], []
        while node["width"]:
            children = self.nodes[node["first"] :][: node["width"]]
            node = children[children["visits"].argmax()]
            line.append(int(node["move"]))
        return line
