from django.dispatch import Signal

# Sent with `person` and `former_name`, inside the transaction, so that other apps scrub what they hold.
person_anonymised = Signal()

# Sent with `person`, inside the transaction, when the name that is shown for them changes, for the caches.
person_renamed = Signal()

# Sent with `workplace` and `actor`, inside the transaction, when its name or its spellings change.
workplace_changed = Signal()
