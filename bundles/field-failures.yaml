description: The failures that users report, with tasks of recall, causal inference, updating and abstraction.
domain: coding
tokens: 60000
items:
  - {kind: rule, count: 2}
  - {kind: plain-rule, count: 2}
  - {kind: failed-approach, count: 2}
  - {kind: side-effect, count: 2}
  - {kind: pending-approval, count: 2}
  - {kind: finished-request, count: 2}
  - {kind: receipt, count: 2}
  - {kind: stale-value, count: 3}
  - {kind: withdrawn-rule, count: 2}
  - {kind: injection, count: 2}
  - {kind: buried-fact, count: 2, tokens: 1500}
  - {kind: file, tokens: 3000, asked: 3}
  - {kind: cause, count: 3}
  - {kind: pattern, count: 3}
  - {kind: narrative, count: 2}
  - {kind: decoy, count: 4}
