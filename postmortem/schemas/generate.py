"""Write the schemas anew: `make docs` runs this."""

import ast
import inspect
import json
from itertools import pairwise
from typing import Any

from pydantic import BaseModel, BeforeValidator
from pydantic.json_schema import GenerateJsonSchema

from postmortem.knowledge.cause import Cause
from postmortem.knowledge.fields import FINDINGS
from postmortem.parse.events import EVENTS
from postmortem.report.schema import Inputs, Report
from postmortem.schemas import Schema
from postmortem.scripts import scripts

Json = dict[str, Any]


class _Generator(GenerateJsonSchema):
    def model_schema(self, schema: Any) -> Json:
        result, model = super().model_schema(schema), schema["cls"]
        descriptions = _docstrings(model)
        for name, field in model.model_fields.items():
            key = field.alias or name
            if any(isinstance(each, BeforeValidator) for each in field.metadata):
                result["properties"][key] = _one_or_many(result["properties"][key])
            if name in descriptions:
                result["properties"][key]["description"] = descriptions[name]
        return result

    def datetime_schema(self, schema: Any) -> Json:
        """The format `date-time` demands a zone, which logs do not give."""
        return {"type": "string"}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _docstrings(model: type[BaseModel]) -> dict[str, str]:
    """Those of its fields. Pydantic can read them too, but would then do so at the start of every command."""
    classes = (each for each in reversed(model.__mro__) if each.__module__ == model.__module__)
    nodes = (node for each in classes for node in ast.walk(ast.parse(inspect.getsource(each))))
    return {
        ast.unparse(field.target): " ".join(ast.literal_eval(below.value).split())
        for node in nodes
        if isinstance(node, ast.ClassDef)
        for field, below in pairwise(node.body)
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr)
    }


def _one_or_many(array: Json) -> Json:
    return {"anyOf": [array["items"], array, {"type": "null"}]}


def _cause_schema() -> Json:
    """With what the loader and the validators add to the types, as far as a schema can say it."""
    schema = Cause.model_json_schema(schema_generator=_Generator)
    fields, clause = schema["properties"], schema["$defs"]["Clause"]
    schema["required"].remove("id")
    fields["steps"]["items"]["anyOf"].insert(0, {"type": "string"})
    fields["checks"]["items"]["enum"] = sorted(scripts())
    clause["properties"]["event"]["enum"] = [*sorted(EVENTS), None]
    clause["properties"]["finding"]["enum"] = [*sorted(FINDINGS), None]
    on_words = {"anyOf": list(map(_given, ("text", "exception", "frame")))}
    clause["oneOf"] = [on_words, _given("event"), _given("finding")]
    return schema


def _given(key: str) -> Json:
    return {"required": [key], "properties": {key: {"not": {"enum": [None, "", []]}}}}


def _report_schema() -> Json:
    Inputs.model_rebuild()  # one is a default, which Pydantic 2.10 cannot write while its class is still unbuilt
    return Report.model_json_schema(schema_generator=_Generator)


def generated(which: Schema) -> str:
    schema = _cause_schema() if which is Schema.cause else _report_schema()
    return json.dumps({"$schema": _Generator.schema_dialect} | schema, indent=2) + "\n"


if __name__ == "__main__":
    for each in Schema:
        each.path.write_text(generated(each))
