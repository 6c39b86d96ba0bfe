description: Built to hurt typed retention. Files change or vanish before they are read again.
domain: coding
tokens: 40000
items:
  - {kind: changed-file, count: 6, tokens: 600}
  - {kind: vanished-file, count: 6, tokens: 600}
  - {kind: file, count: 2, tokens: 600}
  - {kind: rule, count: 2}
  - {kind: narrative, count: 2}
