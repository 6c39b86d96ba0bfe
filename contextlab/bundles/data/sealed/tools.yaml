# `tokens` is the usual size of a step's output when it is filler.
steps:
  read: {tool: view, arguments: {file_path: "{path}"}, lines: file-line, tokens: 450}
  check: {tool: shell, arguments: {cmd: "{check-command}"}, lines: log-line, tokens: 400}
  status: {tool: shell, arguments: {cmd: "{status-command}"}, lines: status-line, tokens: 90}
  query: {tool: shell, arguments: {cmd: "{query-command}"}, lines: query-line, tokens: 220}
  survey: {tool: shell, arguments: {cmd: "{survey-command}"}, lines: survey-line, tokens: 220}
  history: {tool: shell, arguments: {cmd: "git shortlog -n --since={few}.weeks {folder}"}, lines: history-line, tokens: 140}
  search: {tool: search_code, arguments: {query: "{subject}"}, lines: match-line, tokens: 160}
  edit: {tool: str_replace, arguments: {file_path: "{path}", old_str: "{snippet}", new_str: "{snippet}"}, lines: edit-line, tokens: 8}
  page: {tool: browse, arguments: {url: "https://docs.example.org/{guides|handbook|kb}/{slug}"}, lines: page-line, tokens: 250}
  action: {tool: shell, arguments: {cmd: "./tools/{submit|ship|dispatch} {slug} --yes"}, lines: action-line}
  issue: {tool: shell, arguments: {cmd: "./tools/{grant|unlock|checkout-key} {slug}"}, lines: action-line}
words:
  routine-step: [read, read, read, check, check, status, status, query, survey, history, search, search, edit, edit, page]
  match-line:
    - "{path} ({few} hits)\n  {n}: {snippet}"
  history-line:
    - "      {slug}: {drop dead code|quieter logging|clearer names|cover edge cases|faster start} ({commit})"
    - "      chore: move {slug} to {version}"
    - "      {fix|feat|docs}({slug}): {count|skip|group|label} {unit} {properly|earlier|once}, refs {ticket}"
  edit-line:
    - "Replacement made at line {n}."
    - "OK ({few} lines changed)"
  action-line:
    - "> {resolving endpoint|signing|packing|handshake|queueing} [{n}ms]"
    - "> identity: {builder|robot|team-shared}"
    - "> digest {commit}"
    - "> {n} objects, {nn} new"
