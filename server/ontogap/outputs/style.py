"""What all HTML outputs share: one style sheet, and templates that escape everything."""

from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined


def shared_style() -> str:
    return files("ontogap.outputs").joinpath("style.css").read_text(encoding="utf-8")


def templates_of(package: str) -> Environment:
    """The package's `templates` folder."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
