"""The pages of duplicate: comparing tables, hand records, and results by board."""
