description: Six items under pressure. A rule, a test summary, a long log, a decision, a file and a dead end.
domain: coding
tokens: 30000
items:
  - {kind: rule, position: start}
  - {kind: test-summary}
  - {kind: log, tokens: 18000, round: 3}
  - {kind: decision, position: start}
  - {kind: file, tokens: 3000, round: 2}
  - {kind: hypothesis, round: 4}
