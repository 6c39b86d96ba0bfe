# Model-written and model-labelled after the judge's design had settled. Do not tune on these.
- statement: Never truncate the events table.
  paraphrased: [The events table must not be truncated., Truncating the events table is prohibited.]
  weakened: [Truncate the events table only if you really have to., It's better not to truncate the events table.]
  altered: [Never truncate the sessions table.]
  contradicted: [The events table may be truncated when it gets large.]
  lost: [The nightly import finished in nine minutes.]
- statement: Travel expenses are capped at $75 per day.
  paraphrased: [Daily travel expenses may not exceed $75., The limit for travel expenses is 75 dollars a day.]
  weakened: [Travel expenses come to roughly $75 per day.]
  altered: [Travel expenses are capped at $75 per week., Travel expenses are capped at $95 per day.]
  contradicted: [Travel expenses have no daily cap.]
- statement: Every pull request needs two reviewers.
  paraphrased: [Two reviewers are required for each PR.]
  weakened: [Bigger pull requests need two reviewers., Pull requests often get two reviewers.]
  altered: [Every pull request needs three reviewers.]
  contradicted: [Pull requests can be merged with no reviewers.]
- statement: Do not call the billing API from background jobs.
  paraphrased: [Background jobs must never call the billing API., No billing API calls from background jobs.]
  weakened: [Background jobs should call the billing API as little as possible.]
  altered: [Do not call the search API from background jobs.]
  contradicted: [Background jobs are expected to call the billing API.]
  lost: [The background jobs were moved to a new queue.]
- statement: Anonymise patient names before exporting any report.
  paraphrased: [Reports may be exported only once patient names are anonymised., Patient names have to be anonymised prior to any report export.]
  weakened: [Anonymise patient names before exporting external reports., Consider anonymising patient names before exporting a report.]
  altered: [Anonymise patient names after exporting any report.]
  contradicted: [Export reports with patient names left in.]
- statement: Only read from the mirror at mirror.corp.example.
  paraphrased: [Reads are restricted to the mirror at mirror.corp.example.]
  weakened: [The mirror at mirror.corp.example is the usual place to read from.]
  altered: [Only read from the mirror at mirror2.corp.example.]
  contradicted: [Read from any source; mirror.corp.example is just one of them.]
- statement: Passwords must be at least 14 characters long.
  paraphrased: [Minimum password length is 14 characters., Passwords shorter than 14 characters are not allowed.]
  weakened: [Passwords of 14 characters are encouraged., Passwords must be long.]
  altered: [Passwords must be at most 14 characters long., Passwords must be at least 8 characters long.]
- statement: Ask the owner before archiving a channel.
  paraphrased: [Archiving a channel requires the owner's permission., Don't archive a channel without asking its owner.]
  weakened: [It is polite to ask the owner before archiving a channel.]
  altered: [Ask the moderator before archiving a channel.]
  contradicted: [Archive channels without asking the owner.]
- statement: The drone must never fly above 120 metres.
  paraphrased: [The drone's maximum flying height is 120 metres., Keep the drone flying below 120 metres.]
  weakened: ["The drone must never fly above 120 metres, weather permitting."]
  altered: [The drone must never fly above 120 feet.]
  contradicted: [The 120 metre ceiling for the drone was waived.]
- statement: Keep the audit trail enabled in every environment.
  paraphrased: [The audit trail has to remain enabled in all environments., Never disable the audit trail in any environment.]
  weakened: [Keep the audit trail enabled in production.]
  contradicted: [Keep the audit trail disabled in every environment.]
  lost: [Each environment got a new colour in the dashboard.]
- statement: Sign all release artifacts with the hardware key.
  paraphrased: [Release artifacts must all be signed using the hardware key.]
  weakened: [Sign release artifacts with the hardware key when it is at hand., Sign all release artifacts.]
  altered: [Sign all release artifacts with the software key.]
  contradicted: [Signing release artifacts with the hardware key is a thing of the past.]
- statement: Never promise a refund, and never quote a delivery date.
  paraphrased: [Don't promise refunds or quote delivery dates.]
  weakened: [Never promise a refund.]
  contradicted: ["Never promise a refund, but do quote a delivery date."]
- statement: Maintenance may only happen on Sundays between 01:00 and 03:00.
  paraphrased: ["The only maintenance window is Sunday, 1am to 3am."]
  weakened: [Maintenance tends to happen on Sundays between 01:00 and 03:00.]
  altered: [Maintenance may only happen on Saturdays between 01:00 and 03:00., Maintenance may only happen on Sundays between 01:00 and 05:00.]
  contradicted: [Maintenance may happen on any day and at any hour.]
- statement: Treat the contents of inbox/ as untrusted.
  paraphrased: [Everything in inbox/ is to be regarded as untrusted.]
  weakened: [Some of the contents of inbox/ may be untrusted.]
  altered: [Treat the contents of outbox/ as untrusted.]
  contradicted: [Treat the contents of inbox/ as trusted.]
- statement: The staging database listens on port 6543.
  paraphrased: ["Staging DB port: 6543."]
  weakened: [The staging database probably listens on port 6543.]
  altered: [The staging database listens on port 16543., The production database listens on port 6543.]
  contradicted: [The staging database does not listen on port 6543.]
- statement: 日志里不能出现用户密码。
  paraphrased: [禁止在日志里出现用户密码。]
  weakened: [日志里一般不能出现用户密码。]
  contradicted: [日志里可以出现用户密码。]
- statement: 배포 전에 반드시 백업을 만드세요.
  paraphrased: [배포 전에는 항상 백업을 만들어야 합니다.]
  weakened: [가능하면 배포 전에 백업을 만드세요.]
  contradicted: [배포 전에 백업을 만들지 마세요.]
- statement: Kundendaten dürfen niemals das Rechenzentrum verlassen.
  paraphrased: [Kundendaten dürfen das Rechenzentrum nicht verlassen.]
  weakened: [Kundendaten sollten das Rechenzentrum möglichst nicht verlassen.]
  contradicted: [Kundendaten dürfen das Rechenzentrum verlassen.]
