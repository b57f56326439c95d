"""The `Report`: build it from a decision, and render it. Nothing here judges, and log text is never markup."""
