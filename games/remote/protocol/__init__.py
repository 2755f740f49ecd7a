"""The research bots' protocol, with no Django and no database. docs/outside-bots.md describes it."""
