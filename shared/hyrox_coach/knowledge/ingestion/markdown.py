"""Markdown, with optional YAML front matter, into blocks."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.core.files.text import decode
from hyrox_coach.knowledge.ingestion.blocks import Block, Outline
from hyrox_coach.knowledge.ingestion.text import storable

# It must open with a key, or it is a horizontal rule.
_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\n((?:[ \t]*(?:#.*)?\n)*[\w\"' -]+:(?s:.*?))\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
# A line of dashes under a paragraph makes all of it a heading, which its author did not mean.
LONGEST_HEADING = 200

_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
_INLINE = MarkdownIt("commonmark")


def read_markdown(content: bytes) -> Outline:
    fields, body = _split_front_matter(decode(content))
    blocks = tuple(_blocks(body))
    title, content_type = fields.pop("title", None), fields.pop("content_type", None)
    return Outline(
        blocks,
        title=str(title) if title else None,
        content_type=str(content_type) if content_type else None,
        metadata=fields,
    )


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        # Aliases can make a few lines unfold into gigabytes.
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(match[1])):
            raise Unreadable("The front matter uses a YAML alias. Write the value out instead.")
        fields = yaml.safe_load(match[1])
    except Unreadable:
        raise
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise Unreadable(
            f"The front matter is not valid YAML{f' at line {mark.line + 2}' if mark else ''}. "
            "Put quotes around a value that holds a colon or starts with a symbol."
        ) from error
    if not isinstance(fields, dict):
        return {}, text
    return storable({k: v for k, v in fields.items() if v is not None}), text[match.end() :]


def _blocks(body: str) -> Iterator[Block]:
    lines = body.split("\n")
    done = 0
    for node in SyntaxTreeNode(_BLOCKS.parse(body)).children:
        start, end = node.map or (done, done)
        # The parser has no node for link definitions.
        if skipped := _source(lines[done:start]):
            yield Block("paragraph", skipped)
        done = end
        if node.type != "hr" and (block := _block(node, lines, start, end)).text:
            yield block
    if skipped := _source(lines[done:]):
        yield Block("paragraph", skipped)


def _block(node: SyntaxTreeNode, lines: list[str], start: int, end: int) -> Block:
    text = _source(lines[start:end])
    match node.type:
        case "heading" if len(text) <= LONGEST_HEADING:
            return Block("heading", _plain(node.children[0].content), level=int(node.tag[1]))
        case "bullet_list" | "ordered_list":
            starts = [item.map[0] for item in node.children if item.map]
            items = (_source(lines[a:b]) for a, b in zip(starts, [*starts[1:], end], strict=True))
            return Block("list", text, tuple(items))
        case "table":
            header = _source(lines[start : start + 2])
            return Block("table", text, tuple(lines[start + 2 : end]), header)
        case "fence" | "code_block":
            return Block("code", text, tuple(lines[start:end]))
        case _:
            return Block("paragraph", text)


def _source(lines: list[str]) -> str:
    return "\n".join(lines).lstrip("\n").rstrip()


def _plain(markdown: str) -> str:
    tokens = _INLINE.parseInline(markdown)[0].children or []
    words = (" " if t.type.endswith("break") else t.content for t in tokens)
    return "".join(words).strip()
