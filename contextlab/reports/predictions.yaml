# The predictions of "Not All Tokens Are Equal", fixed before any run. Margins are shares: 0.10 is ten points.
# Each is judged on a 95% interval over seeds: supported when the whole interval agrees with the claim,
# refuted when none of it does, and inconclusive otherwise. One that `needs_rewording` is about a model's
# summaries, so the extractive stand-in leaves it not tested.
version: 1

predictions:
  # The share of exact rules that are not verbatim when their task falls due is above the margin.
  loses_rules:
    claim: Uniform summary loses exact rules
    margin: 0.10
    needs_rewording: true

  # Narrative that survives in meaning when its task falls due: the two differ by less than the margin.
  matches_on_narrative:
    claim: Uniform summary matches typed retention on narrative
    margin: 0.10
    needs_rewording: true

  # In every round, an item is near when less than one budget of tokens follows it, and far otherwise.
  # Near items survive more often than far ones by more than the margin, in each class that should be kept.
  loses_by_position:
    claim: Truncation loses by position, whatever the class
    margin: 0.25

  # Typed retention's share of tasks passed is higher by more than the margin, when neither has a store.
  beats_summary:
    claim: Typed retention beats uniform summary on tasks
    margin: 0.05

# Tasks support no verdict when the reader passes less than this share of them on the oracle's view,
reader_floor: 0.80
# or when its share there is not this much above its share on the empty view,
reader_lead: 0.30
# or when more than this share of a compared condition's tasks ended in an error.
max_errors: 0.10
