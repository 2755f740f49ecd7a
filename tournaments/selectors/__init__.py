"""Reading tournaments. No function here makes more queries for more rows."""
