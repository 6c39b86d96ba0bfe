description: Drops repeated results and failed inputs, then summarises around protected tools and files.
policy: dcp-style
