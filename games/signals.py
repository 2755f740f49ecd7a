from django.dispatch import Signal

# Sent inside the transaction that appends to a match, with its row locked, when its status, players or
# summary change, or on a ruling. So a result and the end of its match commit together or not at all.
# Arguments: match (the row, up to date), table (games.flow.state.MatchState), records (those just appended).
table_changed = Signal()

# Sent inside the transaction that gives every running table its time back for an outage.
# Argument: credits (the milliseconds that each was given, by match id).
outage_credited = Signal()
