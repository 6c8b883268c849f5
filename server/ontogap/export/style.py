"""The style sheet that all HTML outputs share."""

from importlib.resources import files


def shared_style() -> str:
    return files("ontogap.export").joinpath("style.css").read_text(encoding="utf-8")
