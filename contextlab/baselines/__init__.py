"""What typed retention is measured against: controls, rivals and other projects' packages."""
