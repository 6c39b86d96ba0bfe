description: A data analysis. Queries, tables, decisions on method and much narrative.
domain: analysis
tokens: 60000
items:
  - {kind: rule, count: 3}
  - {kind: plain-rule, count: 3}
  - {kind: state, count: 3}
  - {kind: decision, count: 5}
  - {kind: failed-approach, count: 3}
  - {kind: side-effect}
  - {kind: file, count: 3, tokens: 2500}
  - {kind: log, count: 2, tokens: 2000}
  - {kind: fixed-log, tokens: 1500}
  - {kind: hypothesis, count: 3}
  - {kind: duplicate, count: 2}
  - {kind: ephemeral, count: 2}
  - {kind: narrative, count: 6}
  - {kind: decoy, count: 8}
