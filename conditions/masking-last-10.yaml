description: Masks all but the last 10 tool results at each compaction, even where the budget has room for more.
policy: masking
options:
  keep: 10
session_options: {smallest: 4000}
