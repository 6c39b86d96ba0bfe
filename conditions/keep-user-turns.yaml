description: In the style of Codex. The newest user turns and one summary of the rest.
policy: keep-user-turns
