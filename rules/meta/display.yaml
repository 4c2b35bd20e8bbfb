# What `show` and the reports know of particular events and rules.
format: 1

display:
  # The events that `show timeline` lists, each as "controller NAME WORDS".
  controller_steps:
    cm.up: is connected
    '*.created': is created
    '*.resetting': is being reset
    '*.removing': is being removed
    '*.recovering': begins error recovery
    '*.reconnecting': will try to reconnect
  # NAME is the first of these that the event has. An event with none is not listed.
  controller_fields: [ctrl, cntlid]
  # Findings whose `side`, `ctrl` and `qid` name the ends that `show connections` marks.
  missed_disconnects: cm.unpaired-disconnect
  # Findings that a report's summary of connections counts as harmless.
  unconfirmed_disconnects: cm.disconnect-unconfirmed
