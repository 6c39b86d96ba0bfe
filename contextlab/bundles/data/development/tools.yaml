# `tokens` is the usual size of a step's output when it is filler.
steps:
  read: {tool: read_file, arguments: {path: "{path}"}, lines: file-line, tokens: 450}
  check: {tool: bash, arguments: {command: "{check-command}"}, lines: log-line, tokens: 400}
  status: {tool: bash, arguments: {command: "{status-command}"}, lines: status-line, tokens: 90}
  query: {tool: bash, arguments: {command: "{query-command}"}, lines: query-line, tokens: 220}
  survey: {tool: bash, arguments: {command: "{survey-command}"}, lines: survey-line, tokens: 220}
  history: {tool: bash, arguments: {command: "git log --oneline -{nn} -- {folder}"}, lines: history-line, tokens: 140}
  search: {tool: grep, arguments: {pattern: "{snake}", path: "{folder}"}, lines: match-line, tokens: 160}
  edit: {tool: edit_file, arguments: {path: "{path}", old: "{snippet}", new: "{snippet}"}, lines: edit-line, tokens: 8}
  page: {tool: web_fetch, arguments: {url: "https://wiki.example.com/{teams|notes|runbooks}/{slug}"}, lines: page-line, tokens: 250}
  action: {tool: bash, arguments: {command: "{publish|release push|notify send} --target {slug}"}, lines: action-line}
  issue: {tool: bash, arguments: {command: "{access request|vault lease|session open} --for {slug}"}, lines: action-line}
words:
  routine-step: [read, read, read, check, check, status, status, query, survey, history, search, search, edit, edit, page]
  match-line:
    - "{path}:{n}: {snippet}"
  history-line:
    - "{commit} {Fix|Tidy|Speed up|Document|Split|Rename|Simplify} the {subject}{| tests| config| start-up}"
    - "{commit} Merge branch '{slug}' into main"
    - "{commit} {Bump|Pin} {slug} to {version}"
    - "{commit} {Handle|Log|Reject} {empty|late|oversized|repeated} {unit} ({ticket})"
  edit-line:
    - "Applied {few} {hunks|replacements}: +{nn} -{few} lines."
    - "Edited. The file now has {n} lines."
  action-line:
    - "{connecting|authenticating|uploading|verifying|waiting for lock} ... {ok|done} ({n} ms)"
    - "using profile {default|ci|shared}, region {eu-west|us-east|ap-south}"
    - "checksum {commit} verified"
    - "{nn}% of {n} KiB sent"
