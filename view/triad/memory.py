"""The player's kit, in and out of the settings."""

from model.triad.kit import Kit, read_kit, write_kit
from view.board import Memory

_KEY = "triad_kit"


def recall_kit(memory: Memory) -> Kit:
    return memory.get(_KEY, read_kit, Kit())


def keep_kit(memory: Memory, kit: Kit) -> None:
    memory.put(_KEY, write_kit(kit))
