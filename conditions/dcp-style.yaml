description: Drops repeated results and failed inputs, then summarises around protected tools and files.
policy: dcp-style
session_options: {tail: 0.9, protected: 0.1}
