"""Check a flat YAML file against a pydantic model, with each error placed at its line.

The model is given the file's `YamlNode` for each key, so every field says how to parse its node:

    class Settings(FileModel):
        bet: Annotated[int, from_text(parse_money)] = 10_00

A `CoachError` passes through as it is. For a limit that pydantic itself checks, the field's
`title` names what was wanted, and its `description` is the remedy.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import PydanticUseDefault

from coach.errors import errors_located_at, quoted
from coach.formats.yaml_file import YamlNode
from coach.notation.words import parse_flag


class FileModel(BaseModel):
    """The base class for a pydantic model of a YAML file's keys."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def from_file(cls, root: YamlNode, version: int) -> Self:
        """Build the model from a parsed file, refusing a file that is newer than `version`."""
        return cls.from_fields(root, root.versioned_fields(cls.model_fields, version))

    @classmethod
    def from_fields(cls, root: YamlNode, fields: Mapping[str, YamlNode]) -> Self:
        """Build the model from a file's nodes by key, or raise at the first invalid one.

        `root` is the whole file's node, at which a missing key is reported.
        """
        try:
            return cls.model_validate(fields)
        except ValidationError as errors:
            key = str(errors.errors()[0]["loc"][0])
        field = cls.model_fields[key]
        remedy = field.description or ""
        if key not in fields:
            raise root.error(f"The file has no {key}.", remedy)
        raise fields[key].error(f"{quoted(fields[key].as_text())} is not {field.title}.", remedy)


def from_node(read: Callable[[YamlNode], object]) -> BeforeValidator:
    """Make a pydantic validator that calls `read` on a field's node, adding its line to errors."""

    def read_at_its_line(node: YamlNode) -> object:
        with errors_located_at(node.place):
            return read(node)

    return BeforeValidator(read_at_its_line)


def from_text(
    parse: Callable[[str], object] = str, *, may_be_empty: bool = False
) -> BeforeValidator:
    """Make a pydantic validator that calls `parse` on the text of a field's single value.

    With `may_be_empty`, an empty value gives the field's default.
    """

    def read(node: YamlNode) -> object:
        if may_be_empty and not node.as_text():
            raise PydanticUseDefault
        return parse(node.as_text())

    return from_node(read)


Flag = Annotated[bool, from_text(parse_flag)]
Title = Annotated[str, from_node(YamlNode.title)]
