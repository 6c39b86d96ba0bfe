description: No context at all. Shows what guessing earns.
policy: empty
