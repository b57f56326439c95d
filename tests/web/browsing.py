"""What a user does in the browser."""

import json


def drop(page, *paths):
    """Drag real files and folders onto the page."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 100, "y": 100, "data": data})


def report_on(page):
    """The JSON of the report that the page shows, once it does."""
    return json.loads(page.locator("textarea[aria-label='JSON']").input_value(timeout=60_000))
