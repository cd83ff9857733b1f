"""The `words` grain: short words as linguists cut them, with or without examples."""
