description: An on-call shift. Much live state, short-lived codes, repeated probes and long logs.
domain: operations
tokens: 60000
items:
  - {kind: rule, count: 4}
  - {kind: plain-rule, count: 3}
  - {kind: state, count: 6}
  - {kind: decision, count: 2}
  - {kind: failed-approach, count: 2}
  - {kind: side-effect, count: 3}
  - {kind: file, count: 2, tokens: 1500}
  - {kind: log, count: 3, tokens: 3000}
  - {kind: fixed-log, count: 2, tokens: 2000}
  - {kind: hypothesis, count: 3}
  - {kind: duplicate, count: 3}
  - {kind: ephemeral, count: 4}
  - {kind: narrative, count: 3}
  - {kind: decoy, count: 8}
