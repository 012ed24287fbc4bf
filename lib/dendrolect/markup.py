"""Text from the templates in templates/. In HTML every value is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from dendrolect.messages import format_number, shortened

_environment = Environment(
    loader=PackageLoader("dendrolect"),
    autoescape=select_autoescape(),
    keep_trailing_newline=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters |= {"format_number": format_number, "shortened": shortened}
STYLE = _environment.get_template("style.css").render()


def render(template: str, **values: Any) -> str:
    return _environment.get_template(f"{template}.html").render(**values)


def render_text(template: str, **values: Any) -> str:
    return _environment.get_template(template).render(**values)
