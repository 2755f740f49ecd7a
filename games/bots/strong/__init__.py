"""The `strong` bot. Only `bot.StrongBot` is for use outside this package."""
