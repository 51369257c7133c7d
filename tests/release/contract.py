"""What the product promises its callers, and how a later version can break that.

Commands and settings are described as JSON schemas too, so one comparison serves for all three.
It goes by structure: a schema's name is no part of the contract.

To pin a release, on its commit: python -m tests.release.contract > contract.json
"""

import json
import re
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from typer.main import get_command

from hyrox_cli.functions import ROUTERS
from hyrox_cli.main import app
from hyrox_coach.core.settings import Settings, variable_name
from hyrox_coach.core.web.app import create_app

ROOT = Path(__file__).parents[2]
_PROSE = {"title", "description", "examples", "writeOnly"}
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def describe():
    return describe_api(create_app(ROUTERS).openapi()) | {
        "commands": describe_commands(app),
        "settings": _describe_settings(),
    }


def describe_api(document):
    schemas = document.get("components", {}).get("schemas", {})
    return {
        "routes": {
            f"{method.upper()} {path}": _describe_route(operation)
            for path, operations in document["paths"].items()
            for method, operation in operations.items()
        },
        "schemas": {name: _bare(schema) for name, schema in schemas.items()},
    }


def _describe_route(operation):
    inputs = [
        (f"{each['in']}:{each['name']}", _bare(each["schema"]), each.get("required"))
        for each in operation.get("parameters", [])
    ]
    body = operation.get("requestBody", {})
    return {
        "id": operation["operationId"],
        "needs_token": all(operation.get("security") or [{}]),
        "parameters": _object(inputs),
        "needs_body": body.get("required", False),
        "body": _by_media_type(body),
        "responses": {
            status: _by_media_type(response) for status, response in operation["responses"].items()
        },
    }


def _by_media_type(message):
    return {
        kind: _bare(each.get("schema", {})) for kind, each in message.get("content", {}).items()
    }


def describe_commands(cli):
    def walk(words, command):
        yield words, _object(_command_inputs(command))
        for name, subcommand in getattr(command, "commands", {}).items():
            yield from walk(f"{words} {name}", subcommand)

    return dict(walk("hyrox-coach", get_command(cli)))


def _command_inputs(command):
    """An option goes by each of its spellings, and an argument by its position."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        schema = TypeAdapter(each.type_descriptor.annotation).json_schema()
        known = {"minimum": each.min, "maximum": each.max, "default": each.default}
        schema = _bare(
            schema | {k: to_jsonable_python(v) for k, v in known.items() if v is not None}
        )
        if each in arguments:
            yield f"argument {arguments.index(each) + 1}", schema, each.required
        else:
            for spelling in (*each.opts, *each.secondary_opts):
                yield spelling, schema, each.required


def _describe_settings():
    """Those read outside `Settings` are known by name only, from the manual."""
    manual = (ROOT / "docs/settings.md").read_text()
    settings = {name: {} for name in re.findall(r"^\| `([A-Z_0-9]+)`", manual, re.MULTILINE)}
    schema = Settings.model_json_schema(by_alias=False)
    for name, field in schema["properties"].items():
        needed = {"needed": True} if name in schema.get("required", []) else {}
        settings[variable_name(name)] = _bare(field, schema.get("$defs")) | needed
    return settings


def _object(inputs):
    inputs = list(inputs)
    return {
        "type": "object",
        "properties": {name: schema for name, schema, _ in inputs},
        "required": [name for name, _, required in inputs if required],
    }


def _bare(schema, own=None):
    """Without its prose. Its `own` definitions are written out, and any other is only named."""
    if not isinstance(schema, dict):
        return schema
    own = schema.get("$defs", own or {})
    bare = {}
    for key, value in schema.items():
        if key in _PROSE or key == "$defs" or value is None:
            continue
        if key == "$ref":
            value = value.rpartition("/")[2]
            if value in own:
                bare |= _bare(own[value], own)
                continue
        elif key == "properties":
            value = {name: _bare(each, own) for name, each in value.items()}
        elif key in ("anyOf", "oneOf", "prefixItems"):
            value = [_bare(each, own) for each in value]
        elif key in ("items", "additionalProperties", "propertyNames"):
            value = _bare(value, own)
        bare[key] = value
    return bare


def breaks(old, new):
    """Everything that works against `old` and may not against `new`, a line for each."""
    sent = _Inputs(old["schemas"], new["schemas"])
    received = _Outputs(old["schemas"], new["schemas"])
    found = []
    for section in ("routes", "commands", "settings"):
        found += [f"{name}: removed" for name in old[section] if name not in new[section]]
    for name, was, now in _in_both(old["routes"], new["routes"]):
        found += _route_breaks(name, was, now, sent, received)
    for name, was, now in _in_both(old["commands"], new["commands"]):
        found += sent.compare(name, was, now)
    for name, was, now in _in_both(old["settings"], new["settings"]):
        if was and not now:
            found.append(f"{name}: removed")
        elif was:
            found += sent.compare(name, was, now)
    for name, now in new["settings"].items():
        if now.get("needed") and not old["settings"].get(name, {}).get("needed"):
            found.append(f"{name}: now required")
    return sorted(set(found))


def _in_both(old, new):
    return [(name, was, new[name]) for name, was in old.items() if name in new]


def _route_breaks(name, old, new, sent, received):
    if old["id"] != new["id"]:
        yield f"{name}: operation id is no longer {old['id']}"
    for what in ("token", "body"):
        if new[f"needs_{what}"] and not old[f"needs_{what}"]:
            yield f"{name} {what}: now required"
    yield from sent.compare(name, old["parameters"], new["parameters"])
    yield from _message_breaks(f"{name} body", old["body"], new["body"], sent)
    for status, content in old["responses"].items():
        if status in new["responses"]:
            where = f"{name} {status}"
            yield from _message_breaks(where, content, new["responses"][status], received)
        else:
            yield f"{name} {status}: removed"


def _message_breaks(where, old, new, comparison):
    yield from (f"{where} {kind}: removed" for kind in old if kind not in new)
    for _, was, now in _in_both(old, new):
        yield from comparison.compare(where, was, now)


def _alternatives(schema, schemas):
    """The plain schemas that this one allows, with references and unions opened."""
    if not isinstance(schema, dict):
        return [{}] if schema else []
    own = {k: v for k, v in schema.items() if k not in ("$ref", "anyOf", "oneOf")}
    if "const" in own:
        own["enum"] = [own.pop("const")]
    if "$ref" in schema:
        options = [schemas[schema["$ref"]]]
    elif not (options := schema.get("anyOf") or schema.get("oneOf")):
        return [own]
    return [plain | own for option in options for plain in _alternatives(option, schemas)]


def _fits(narrow, wide):
    kinds = (narrow.get("type"), wide.get("type"))
    return kinds[1] in (None, kinds[0]) or kinds == ("integer", "number")


class _Comparison:
    def __init__(self, old_schemas, new_schemas):
        self._old_schemas, self._new_schemas = old_schemas, new_schemas
        self._open = []

    def compare(self, where, old, new):
        if (old, new) in self._open:
            return []  # A schema that contains itself.
        self._open.append((old, new))
        olds, news = _alternatives(old, self._old_schemas), _alternatives(new, self._new_schemas)
        found = list(self._between(where, olds, news))
        self._open.pop()
        return found

    def _closest(self, where, old, candidates):
        return min((list(self._changes(where, old, new)) for new in candidates), key=len)

    def _changes(self, where, old, new):
        if "enum" in new:
            lost = [value for value in old.get("enum", []) if value not in new["enum"]]
            yield from (f"{where}: value {json.dumps(value)} removed" for value in lost)
        fields = new.get("properties", {})
        for name, was in old.get("properties", {}).items():
            if name in fields:
                yield from self.compare(f"{where} {name}", was, fields[name])
            else:
                yield f"{where} {name}: removed"
        for key, mark in (("items", "[]"), ("additionalProperties", "{}")):
            was, now = old.get(key, True), new.get(key, True)
            if was is not False and (was, now) != (True, True):
                yield from self.compare(where + mark, was, now)
        places = zip(old.get("prefixItems", []), new.get("prefixItems", []), strict=False)
        for place, (was, now) in enumerate(places):
            yield from self.compare(f"{where}[{place}]", was, now)


class _Inputs(_Comparison):
    """All that could be sent is still accepted, and what is left out still means the same."""

    def _between(self, where, olds, news):
        for old in olds:
            if candidates := [new for new in news if _fits(old, new)]:
                yield from self._closest(where, old, candidates)
            else:
                yield f"{where}: no longer takes {old.get('type', 'anything')}"

    def _changes(self, where, old, new):
        yield from super()._changes(where, old, new)
        for name in set(new.get("required", [])) - set(old.get("required", [])):
            yield f"{where} {name}: now required"
        if old.get("default") != new.get("default"):
            yield f"{where}: default is no longer {json.dumps(old.get('default'))}"
        if "enum" in new and "enum" not in old:
            yield f"{where}: now takes only listed values"
        for key in (*_FLOORS, *_CEILINGS):
            wider = min if key in _FLOORS else max
            if key in new and (key not in old or wider(old[key], new[key]) != new[key]):
                yield f"{where}: {key} is tighter"
        for key in ("pattern", "format", "multipleOf"):
            if key in new and new[key] != old.get(key):
                yield f"{where}: {key} changed"
        if "propertyNames" in new:
            keys = [{"type": "string"} | each.get("propertyNames", {}) for each in (old, new)]
            yield from self.compare(f"{where} keys", *keys)


class _Outputs(_Comparison):
    """All that could be read is still there, as the same type. A new listed value passes."""

    def _between(self, where, olds, news):
        for new in news:
            if not any(_fits(new, old) for old in olds):
                yield f"{where}: may now be {new.get('type', 'anything')}"
        for old in olds:
            if candidates := [new for new in news if _fits(new, old)]:
                yield from self._closest(where, old, candidates)

    def _changes(self, where, old, new):
        yield from super()._changes(where, old, new)
        for name in set(old.get("required", [])) - set(new.get("required", [])):
            if name in new.get("properties", {}):
                yield f"{where} {name}: may now be absent"
        if "format" in old and old["format"] != new.get("format"):
            yield f"{where}: format changed"


def unaccounted(found, deliberate, changelog):
    """What is wrong with the list of deliberate breaks, given those that were `found`."""
    problems = [f"not deliberate: {each}" for each in found if each not in deliberate]
    for each, words in deliberate.items():
        if each not in found:
            problems.append(f"not a break: {each}")
        elif not words.strip() or " ".join(words.split()) not in _in_one_line(changelog):
            problems.append(f"not in the changelog: {each}")
    return problems


def _in_one_line(path):
    return " ".join(path.read_text().split())


def _a_line_each(entries):
    compact = {"separators": (",", ":"), "ensure_ascii": False}
    return ",\n".join(f'"{k}":{json.dumps(v, **compact)}' for k, v in sorted(entries.items()))


if __name__ == "__main__":
    sections = (f'"{name}":{{\n{_a_line_each(each)}\n}}' for name, each in describe().items())
    print("{\n" + ",\n".join(sections) + "\n}")
