"""Makes the data sets in tests/releases. docs/compatibility.md says how to add one."""
