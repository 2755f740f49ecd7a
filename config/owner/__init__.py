"""The page for the site's owner: the hall's network, the disk and backups, with no terminal."""
