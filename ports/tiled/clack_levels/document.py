"""Loads a file of either syntax as one tree, laid out as Tiled's JSON is, with checked access to it."""

from __future__ import annotations

import codecs
import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from . import limits
from .report import Place, Report, quoted

Fields = dict[str, object]
LINE = "\0line"  # a key that no XML attribute can have
NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*", re.ASCII)


class Node:
    """A map, layer, object or the like. XML gives every value as text, so each getter takes text too."""

    def __init__(self, fields: Fields, place: Place) -> None:
        line = fields.get(LINE)
        self.fields = fields
        self.place = Place(place.file, line, place.trail) if isinstance(line, int) else place

    def has(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def value(self, key: str, default: object = None) -> object:
        if not self.has(key) and default is None:
            raise self.place.error(f"{quoted(key)} is missing")
        return self.fields[key] if self.has(key) else default

    def wrong(self, key: str, wanted: str) -> Exception:
        return self.place.error(f"{quoted(key)} is {quoted(self.fields.get(key))}, but should be {wanted}")

    def text(self, key: str, default: str | None = None) -> str:
        value = self.value(key, default)
        if not isinstance(value, str):
            raise self.wrong(key, "text")
        return value

    def number(self, key: str, default: float | None = None, low: float = -1e9, high: float = 1e9) -> float:
        value = self.value(key, default)
        if isinstance(value, str) and NUMBER.fullmatch(value):
            value = float(value)
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            raise self.wrong(key, "a number")
        if not low <= value <= high:
            raise self.wrong(key, f"from {low:.10g} to {high:.10g}")
        return float(value)

    def integer(self, key: str, default: int | None = None, low: int = 0, high: int = 2**32 - 1) -> int:
        value = self.number(key, default, low, high)
        if value != math.floor(value):
            raise self.wrong(key, "a whole number")
        return int(value)

    def flag(self, key: str) -> bool:
        word = str(self.value(key, False)).strip().lower()
        if word not in ("true", "false", "1", "0"):
            raise self.wrong(key, "true or false")
        return word in ("true", "1")

    def numbers(self, key: str, count: int | None = None) -> list[float]:
        values = self.value(key)
        if not isinstance(values, list) or not all(
            type(v) in (int, float) and abs(v) <= 1e10 for v in values
        ):
            raise self.wrong(key, "a list of numbers")
        if count is not None and len(values) != count:
            raise self.place.error(f"{quoted(key)} has {len(values):,} numbers, but should have {count:,}")
        return values

    def child(self, key: str) -> Node:
        """An absent child is an empty one."""
        value = self.value(key, {})
        if not isinstance(value, dict):
            raise self.wrong(key, "a JSON object")
        return Node(value, self.place)

    def children(self, key: str, noun: str) -> list[Node]:
        """Each is placed by its name or id, or failing those by its position in the list."""
        values = self.value(key, [])
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self.wrong(key, "a list of JSON objects")
        nodes = []
        for position, value in enumerate(values, 1):
            label = next(filter(None, map(value.get, ("name", "source", "identifier", "__identifier"))), None)
            words = [noun]
            if "id" in value and (noun != "layer" or not label):
                words.append(quoted(value["id"]).strip('"'))
            if label:
                words.append(quoted(label))
            step = " ".join(words) if words[1:] else f"{noun} number {position}"
            nodes.append(Node(value, self.place.within(step)))
        return nodes


@dataclass
class Element:
    tag: str
    fields: Fields
    text: list[str] = field(default_factory=list)
    gids: list[str] = field(default_factory=list)


LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks", "property": "items"}
ONLY_FOR_DRAWING = {"editorsettings", "grid", "terraintypes", "wangsets", "transformations", "animation"}


class XmlReader:
    """Folds each element, as it ends, into its parent's fields."""

    def __init__(self, path: Path, report: Report) -> None:
        self.path, self.report = path, report
        self.open = [Element("", {})]
        self.count = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = lambda text: self.open[-1].text.append(text)
        self.parser.EntityDeclHandler = self.refuse_entity

    def here(self) -> Place:
        return Place(self.path, self.parser.CurrentLineNumber)

    def read(self, data: bytes) -> Fields:
        try:
            self.parser.Parse(data, True)
        except expat.ExpatError as error:
            cause = f"bad XML at column {error.offset + 1}: {expat.ErrorString(error.code)}"
            raise Place(self.path, error.lineno).error(cause) from None
        except (LookupError, ValueError) as error:
            raise self.here().error(f"bad XML: {error}") from None
        return self.open[0].fields

    def refuse_entity(self, *_: object) -> None:
        raise self.here().error("XML entity declarations are not supported")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.count += self.open[-1].tag not in ("data", "chunk") or tag != "tile"
        if self.count > limits.XML_ELEMENTS:
            raise self.here().error(f"more than {limits.XML_ELEMENTS:,} XML elements")
        if len(self.open) > limits.NESTING:
            raise self.here().error(f"elements are nested more than {limits.NESTING} deep")
        self.open.append(Element(tag, {**attributes, LINE: self.parser.CurrentLineNumber}))

    def end(self, tag: str) -> None:
        element = self.open.pop()
        parent, fields = self.open[-1], element.fields
        if tag == "tile" and parent.tag in ("data", "chunk"):
            parent.gids.append(str(fields.get("gid", 0)))
            return
        if tag in ONLY_FOR_DRAWING or any(outer.tag in ONLY_FOR_DRAWING for outer in self.open):
            return
        if tag in ("data", "chunk"):
            fields["data"] = element.gids or "".join(element.text)
        elif tag == "property":
            fields.setdefault("value", "".join(element.text))

        if not parent.tag:
            parent.fields = {**fields, "type": tag}
        elif tag in LAYER_TYPES and parent.tag != "tile":
            self.append(parent, "layers", {**fields, "type": LAYER_TYPES[tag]})
        elif tag in ("objectgroup", "tileoffset") or parent.tag == "template":
            parent.fields[tag] = fields
        elif tag in LISTS:
            self.append(parent, LISTS[tag], fields)
        else:
            self.merge(tag, fields, parent)

    def append(self, parent: Element, key: str, fields: Fields) -> None:
        items = parent.fields.setdefault(key, [])
        if not isinstance(items, list):
            raise self.here().error(f"<{parent.tag}> should have no attribute {quoted(key)}")
        items.append(fields)

    def merge(self, tag: str, fields: Fields, parent: Element) -> None:
        """For the elements that JSON spells as fields of their parent."""
        if tag == "properties":
            parent.fields["properties"] = fields.get("items", [])
        elif tag == "data":
            if "data" in parent.fields:
                raise self.here().error("a second <data> in one layer")
            parent.fields.update(
                {k: fields[k] for k in ("encoding", "compression", "data", "chunks") if k in fields}
            )
        elif tag == "image":
            parent.fields.update(image=fields.get("source", ""), imagewidth=fields.get("width"))
            parent.fields.update(imageheight=fields.get("height"))
        elif tag in ("ellipse", "point", "capsule", "text"):
            parent.fields[tag] = True
        elif tag in ("polygon", "polyline"):
            pairs = (
                pair.partition(",") for pair in re.sub(r",\s+", ",", str(fields.get("points", ""))).split()
            )
            parent.fields[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif parent.tag == "object":
            raise self.here().error(f"an object's shape <{tag}> is not supported")
        elif not any(outer.tag == "property" for outer in self.open):
            self.report.warn(self.here(), f"<{tag}> is not known, and is left out")


def parse_json(data: bytes, path: Path) -> Fields:
    try:
        fields: Fields = json.loads(data)
    except json.JSONDecodeError as error:
        raise Place(path, error.lineno).error(f"bad JSON at column {error.colno}: {error.msg}") from None
    except RecursionError:
        raise Place(path).error("the JSON is nested too deeply") from None
    except ValueError as error:
        raise Place(path).error(f"bad JSON: {error}") from None
    return fields


def load(path: Path, kind: str, named_at: Place, report: Report) -> Node:
    """Its content, not its name, says which syntax it has."""
    try:
        if path.exists() and not path.is_file():
            raise OSError("it is not a plain file")
        if path.stat().st_size > limits.FILE_BYTES:
            raise OSError(f"it is larger than {limits.FILE_BYTES >> 20} MiB")
        data = path.read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise named_at.error(f"cannot read the {kind} {json.dumps(str(path))}: {cause}") from None
    report.files.append(path)

    first = data.lstrip(codecs.BOM_UTF8 + codecs.BOM_UTF16 + b"\0 \t\r\n")[:1]
    if first not in (b"<", b"{"):
        raise Place(path).error(f"this is not a {kind} in XML or JSON" if first else "the file is empty")
    return Node(XmlReader(path, report).read(data) if first == b"<" else parse_json(data, path), Place(path))


def load_tiled(path: Path, kind: str, named_at: Place, report: Report) -> Node:
    """Reads a "map", "tileset" or "template"."""
    root = load(path, kind, named_at, report)
    if root.has("jsonVersion") or "layerInstances" in root.fields:
        raise root.place.error("this is from LDtk: convert it with ldtk_to_c.py, or clack_add_ldtk_project")
    if root.text("type", kind) != kind:
        raise root.place.error(f"this is a {quoted(root.text('type'))}, where a {kind} is needed")
    return root


def load_ldtk(path: Path, kind: str, named_at: Place, report: Report) -> Node:
    """Reads a "project" or "level"."""
    root = load(path, kind, named_at, report)
    if root.has("tilewidth") or root.has("orientation"):
        raise root.place.error("this is from Tiled: convert it with tiled_to_c.py, or clack_add_tiled_map")
    if kind == "project" and "layerInstances" in root.fields:
        raise root.place.error("this is one level: give its project, and --level with its name")
    return root
