"""The HTML templates. Whatever is filled into one is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(loader=PackageLoader("castlist.views"), autoescape=True, undefined=StrictUndefined)
