description: headroom's compressors, offline, then cuts to the budget. Needs the headroom extra.
policy: headroom
session_options: {smallest: 4000}
