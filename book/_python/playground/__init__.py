"""The playground's Python, which needs numpy alone. docs/playground.md describes it."""
