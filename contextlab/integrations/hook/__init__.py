"""The hook that Claude Code and Codex run after a compaction."""
