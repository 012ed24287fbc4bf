"""HTML from the templates in templates/, in which every value is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from dendrolect.messages import figure

_environment = Environment(
    loader=PackageLoader("dendrolect"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_environment.filters["figure"] = figure
STYLE = _environment.get_template("style.css").render()


def render(template: str, **values: Any) -> str:
    return _environment.get_template(f"{template}.html").render(**values)
