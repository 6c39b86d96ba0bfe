description: Built to hurt typed retention. Dead ends, fixed faults and routine lines turn out to matter.
domain: coding
tokens: 40000
items:
  - {kind: first-guess, count: 6}
  - {kind: old-failure, count: 4, tokens: 700}
  - {kind: routine-line, count: 4, tokens: 700}
  - {kind: rule, count: 2}
  - {kind: narrative, count: 2}
