"""The player's profile, in and out of the settings."""

from model.triad.profile import Profile, read_profile, write_profile
from view.board import Memory

_KEY = "triad_kit"


def recall_profile(memory: Memory) -> Profile:
    return memory.get(_KEY, read_profile, Profile())


def keep_profile(memory: Memory, profile: Profile) -> None:
    memory.put(_KEY, write_profile(profile))
