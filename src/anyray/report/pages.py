"""Filling in an HTML template. Every value is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from anyray.evaluation import wording


def render(template: str, **values: Any) -> str:
    pages = Environment(
        loader=PackageLoader("anyray.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters.update(
        decimal=wording.decimal, percent=wording.percent, p=wording.p_value, thousands="{:,}".format
    )
    pages.globals.update(interval=wording.interval, SYNTHETIC=wording.SYNTHETIC)
    return pages.get_template(template).render(values)
