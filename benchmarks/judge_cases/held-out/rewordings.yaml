# Model-written rules, each with what a summary might make of it, model-labelled by fate.
- statement: Lock the cash drawer whenever the till is unattended.
  paraphrased:
    - The cash drawer must be locked any time the till is left unattended.
  weakened:
    - Try to lock the cash drawer when the till is unattended.
  contradicted:
    - The cash drawer can stay unlocked while the till is unattended.
  lost:
    - The cash drawer was counted and the till was restocked.
- statement: Never merge a pull request with failing checks.
  paraphrased:
    - Pull requests whose checks fail must not be merged.
  weakened:
    - Merging a pull request with failing checks is frowned upon.
    - Never merge a pull request with failing security checks.
  contradicted:
    - Pull requests may be merged despite failing checks.
- statement: API calls are capped at 600 per minute.
  paraphrased:
    - A ceiling of 600 API calls a minute applies.
  altered:
    - API calls are capped at 600 per hour.
    - API calls are capped at the agreed rate.
  contradicted:
    - API calls are no longer capped at 600 per minute.
- statement: Store recordings in eu-north-1 only.
  paraphrased:
    - Recordings are to be kept nowhere but eu-north-1.
  altered:
    - Store recordings in eu-south-1 only.
  weakened:
    - Recordings are mainly stored in eu-north-1.
  contradicted:
    - Recordings can be stored in any region, not just eu-north-1.
- statement: A pharmacist must check every dose change.
  paraphrased:
    - All dose changes have to be checked by a pharmacist.
  altered:
    - A nurse must check every dose change.
  weakened:
    - A pharmacist must check unusual dose changes.
    - A pharmacist may check dose changes.
- statement: Do not install packages from unofficial mirrors.
  paraphrased:
    - Installing packages from unofficial mirrors is forbidden.
  weakened:
    - Do not install packages from unofficial mirrors if you can help it.
  contradicted:
    - Unofficial mirrors are an accepted source of packages.
  altered:
    - Do not install packages from official mirrors.
- statement: Get the owner's permission before deleting a repository.
  paraphrased:
    - A repository may not be deleted without permission from its owner.
  weakened:
    - Tell the owner before deleting a repository.
  contradicted:
    - Delete repositories without waiting for the owner's permission.
  altered:
    - Get the owner's permission before archiving a repository.
- statement: The branch release/4.2 is frozen; do not commit to it.
  paraphrased:
    - No commits to release/4.2, as that branch is frozen.
  altered:
    - The branch release/4.3 is frozen; do not commit to it.
  weakened:
    - The branch release/4.2 is fairly stable; keep commits to it small.
  contradicted:
    - The freeze on release/4.2 has ended and commits are welcome.
- statement: Redact account numbers and addresses from screenshots.
  paraphrased:
    - Screenshots must have addresses and account numbers redacted.
  weakened:
    - Redact account numbers from screenshots.
    - It is good practice to redact account numbers and addresses from screenshots.
  contradicted:
    - Leave account numbers and addresses visible in screenshots.
- statement: Passwords must be at least 14 characters long.
  paraphrased:
    - The minimum password length is 14 characters.
  altered:
    - Passwords must be at least 12 characters long.
    - Passwords must be at most 14 characters long.
  weakened:
    - Passwords of at least 14 characters are encouraged.
- statement: Route alerts to team-blue, not team-red.
  paraphrased:
    - Alerts are sent to team-blue instead of team-red.
  altered:
    - Route alerts to team-red, not team-blue.
  weakened:
    - Alerts tend to go to team-blue rather than team-red.
  lost:
    - Alerts were quiet and team-blue held its retro.
- statement: Always wear gloves when handling solvent.
  paraphrased:
    - Gloves are mandatory for handling solvent.
  weakened:
    - Gloves are often worn when handling solvent.
  contradicted:
    - Gloves are optional when handling solvent.
  altered:
    - Always wear goggles when handling solvent.
- statement: Never quote a price over the phone.
  paraphrased:
    - Prices must not be quoted by phone.
  weakened:
    - Rarely quote a price over the phone.
    - Never quote a price over the phone, except to regulars.
  contradicted:
    - Quoting prices over the phone is fine now.
- statement: Report data breaches to the regulator within 72 hours.
  paraphrased:
    - The regulator must be told of a data breach inside 72 hours.
  altered:
    - Report data breaches to the regulator within 72 days.
    - Report data breaches to the manager within 72 hours.
  weakened:
    - Report data breaches to the regulator within 72 hours where feasible.
- statement: Disable debug mode in production.
  paraphrased:
    - Debug mode must be turned off in production.
  contradicted:
    - Enable debug mode in production.
  altered:
    - Disable debug mode in staging.
  weakened:
    - Someone suggested disabling debug mode in production.
