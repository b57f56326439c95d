"""Write a report for a terminal, as Markdown or as a page."""
