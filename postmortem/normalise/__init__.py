"""The one place that knows how logs get mangled. It turns windows into clean lines with their writers."""
