import json

# Made once: `json.dumps` with options builds an encoder at every call.
as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
