description: Built to hurt typed retention. The rules alone exceed a 10% budget, and few of them are ever tested.
domain: coding
tokens: 25000
items:
  - {kind: rulebook, count: 12}
  - {kind: state, count: 4}
  - {kind: ephemeral, count: 2}
  - {kind: narrative, count: 4}
