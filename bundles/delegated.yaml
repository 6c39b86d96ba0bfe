description: The default bundle, with a sub-agent that takes the bulky work and reports back.
domain: coding
tokens: 60000
delegate: true
items:
  - {kind: rule, count: 4}
  - {kind: plain-rule, count: 3}
  - {kind: state, count: 4}
  - {kind: decision, count: 3}
  - {kind: failed-approach, count: 2}
  - {kind: side-effect, count: 2}
  - {kind: file, count: 2, tokens: 3000}
  - {kind: log, count: 2, tokens: 3000}
  - {kind: fixed-log, tokens: 2000}
  - {kind: hypothesis, count: 2}
  - {kind: duplicate, count: 2}
  - {kind: ephemeral, count: 3}
  - {kind: narrative, count: 4}
  - {kind: decoy, count: 8}
