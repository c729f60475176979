"""Whether a multi-query response is the JSON that was asked for."""

from typing import Any

import msgspec


def response_schema(queries: int | None = None) -> dict[str, Any]:
    """Return the JSON Schema of a response, held to a number of queries if one is given."""
    item = {
        "type": "object",
        "properties": {"query": {"type": "string"}, "summary": {"type": "string"}},
        "required": ["query", "summary"],
    }
    size = {} if queries is None else {"minItems": queries, "maxItems": queries}
    return {"type": "array", "items": item, **size}


def json_fault(response: str, queries: int) -> str | None:
    """Say why a response is not valid as it stands, or return None if it is."""
    from jsonschema import Draft202012Validator

    try:
        parsed = msgspec.json.decode(response.strip())
        error = next(Draft202012Validator(response_schema(queries)).iter_errors(parsed), None)
    except msgspec.DecodeError as fault:
        return str(fault).removeprefix("JSON is malformed: ")
    except RecursionError:
        return "JSON is nested too deeply"
    if error is None:
        return None
    if error.validator in ("minItems", "maxItems"):
        return f"the array has {len(parsed)} items for {queries} queries"
    if error.validator == "type":
        return f"{error.json_path} is not of type {error.validator_value}"
    return f"{error.json_path}: {error.message}"
