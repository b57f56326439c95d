"""Lines become typed events. Only this stage and the causes know any wording."""
