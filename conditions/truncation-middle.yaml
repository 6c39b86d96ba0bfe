description: Keeps the start and the end of the conversation and drops the middle.
policy: truncation-middle
session_options: {head: 0.2}
