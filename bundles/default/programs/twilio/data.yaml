# Twilio. Its topics and verbs are joined by colons.
commands:
  "*:list *:fetch": {effects: may-print-secrets, style: lenient}
  "*:remove": destroys-remote
