"""Writes the page's types from the server's. Run `make page-types` after changing a message."""

import textwrap
from pathlib import Path

from msgspec import inspect

from rollhold.app.hosting.news import News
from rollhold.app.hosting.requests import Request
from rollhold.app.skunk import messages
from rollhold.ui import web

STATIC = Path(web.__file__).parent / "static"
MESSAGES = {
    STATIC / "types.js": (News, Request),
    STATIC / "skunk" / "types.js": (messages.News, messages.Request),
}
HEAD = "The messages between the page and the server. `make page-types` writes this file."
PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


def page_types(news, request):
    typedefs = {}

    def name_of(kind):
        if isinstance(kind, inspect.UnionType):
            return " | ".join(map(name_of, kind.types))
        if isinstance(kind, inspect.ListType | inspect.VarTupleType):
            return f"{name_of(kind.item_type)}[]"
        if isinstance(kind, inspect.EnumType):
            typedefs[kind.cls.__name__] = " | ".join(f'"{each}"' for each in kind.cls)
        elif isinstance(kind, inspect.StructType):
            typedefs[kind.cls.__name__] = shape_of(kind)
        else:
            return PLAIN[type(kind)]
        return kind.cls.__name__

    def shape_of(struct):
        # A request may leave out a field that has a default. News always has every field.
        fields = [f'{struct.tag_field}: "{struct.tag}"'] if struct.tag else []
        for field in struct.fields:
            optional = "?" if struct.tag and not field.required else ""
            fields.append(f"{field.name}{optional}: {name_of(field.type)}")
        return ("[{}]" if struct.array_like else "{{{}}}").format(", ".join(fields))

    name_of(inspect.type_info(news))
    typedefs["Request"] = name_of(inspect.type_info(request))
    lines = [
        line
        for name, shape in typedefs.items()
        for line in textwrap.wrap(f"@typedef {{{shape}}} {name}", 97, subsequent_indent="  ")
    ]
    return "\n * ".join(["/**", HEAD, *lines]) + "\n */\nexport {};\n"


if __name__ == "__main__":
    for path, kinds in MESSAGES.items():
        path.write_text(page_types(*kinds), encoding="utf-8")
