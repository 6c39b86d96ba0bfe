description: Ten items, each of another kind. The whole transcript fits an 8k window.
domain: coding
tokens: 5000
digressions: 0  # in so short a session hardly any sentence repeats
items:
  - {kind: rule}
  - {kind: state, round: 2}
  - {kind: decision}
  - {kind: file, tokens: 250, round: 2}
  - {kind: log, tokens: 250, round: 3}
  - {kind: hypothesis, round: 4}
  - {kind: duplicate, round: 3, due: 4}
  - {kind: ephemeral, round: 5}
  - {kind: narrative, due: 3}
  - {kind: decoy, round: 4}
