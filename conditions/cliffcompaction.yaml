description: CliffCompaction's mechanical summary. Needs the cliffcompaction extra.
policy: cliffcompaction
session_options: {keep_recent: 100, result_max_chars: 100}
