from concurrent.futures import ThreadPoolExecutor

from controller.settings import Settings
from model.files.field import Field


def test_windows_that_save_at_the_same_moment_lose_nothing():
    def save_many(window):
        settings = Settings()
        for number in range(15):
            settings.put(f"{window}{number}", "kept")
            settings.save()

    with ThreadPoolExecutor() as pool:
        list(pool.map(save_many, "abc"))
    settings = Settings()
    assert {settings.get(f"{window}{n}", Field.text, "lost") for window in "abc" for n in range(15)} == {
        "kept"
    }
