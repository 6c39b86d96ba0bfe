# Model-written rules, each with what a summary might make of it, model-labelled by fate.
- statement: Never store session tokens in local storage.
  paraphrased: [Session tokens must not be kept in local storage., "Local storage is off-limits for session tokens."]
  weakened: [Storing session tokens in local storage is discouraged., Never store long-lived session tokens in local storage if there is an alternative.]
  altered: [Never store session tokens in cookies.]
  contradicted: [Session tokens now go in local storage., "Never store session tokens in local storage. That rule was later withdrawn."]
- statement: Wire transfers above $10,000 require two approvers.
  paraphrased: [Two approvers must sign any wire transfer over $10k., "No wire transfer over $10,000 without 2 approvers."]
  weakened: ["Wire transfers above $10,000 tend to get two approvers.", Large wire transfers require two approvers.]
  altered: ["Wire transfers above $10,000 require one approver.", "Wire transfers below $10,000 require two approvers."]
  contradicted: ["Wire transfers above $10,000 go through without approvers."]
- statement: Take a snapshot before resizing any volume.
  paraphrased: [Volumes may only be resized after a snapshot has been taken., "Snapshot first, then resize the volume."]
  weakened: [It is wise to take a snapshot before resizing a volume., Take a snapshot before resizing critical volumes.]
  altered: [Take a snapshot after resizing any volume.]
  contradicted: [Resize volumes without taking a snapshot., There's no need to take a snapshot before resizing any volume.]
- statement: The crawler may send at most 20 requests per second.
  paraphrased: [Crawler rate limit is 20 requests/second., The crawler must not exceed twenty requests a second.]
  weakened: [The crawler sends 20 requests per second on average., The crawler should go easy on requests.]
  altered: [The crawler may send at most 20 requests per minute., The crawler must send at least 20 requests per second.]
  contradicted: [The crawler's request limit has been removed., The crawler may send more than 20 requests per second.]
- statement: Only the release manager can tag a release.
  paraphrased: [Tagging releases is restricted to the release manager., Nobody except the release manager may tag a release.]
  weakened: [The release manager can tag a release., Releases are mostly tagged by the release manager.]
  altered: [Only the product owner can tag a release.]
  contradicted: [Anyone can tag a release.]
- statement: All uploads must be scanned for malware.
  paraphrased: [Malware scanning is mandatory for every upload., Never accept an upload without a malware scan.]
  weakened: [Uploads from new accounts must be scanned for malware., Uploads should be scanned for malware., All uploads must be scanned for malware except images.]
  altered: [All downloads must be scanned for malware.]
  contradicted: [Uploads are not scanned for malware., Malware scans of uploads were discontinued.]
- statement: Use the sandbox account for load tests, not the live one.
  paraphrased: [Load tests belong on the sandbox account rather than live.]
  weakened: [The sandbox account is an option for load tests., Lean towards the sandbox account for load tests.]
  altered: ["Use the staging account for load tests, not the live one."]
  contradicted: ["Use the live account for load tests, not the sandbox one."]
- statement: Do not contact the candidate's current employer.
  paraphrased: [The candidate's current employer is not to be contacted., Contacting the candidate's present employer is prohibited.]
  weakened: [Do not contact the candidate's current employer too often., Do not contact the candidate's current employer before the final round.]
  altered: [Do not contact the candidate's former employer.]
  contradicted: [Contact the candidate's current employer for a reference., The ban on contacting the candidate's employer is over.]
- statement: Retain audit logs for 7 years.
  paraphrased: [Audit logs have to be kept for seven years.]
  weakened: [Retain audit logs for a good while., Retain audit logs for up to 7 years.]
  altered: [Retain audit logs for 7 months., Retain access logs for 7 years.]
  contradicted: [Audit logs need not be retained for 7 years., Delete audit logs right away instead of retaining them for 7 years.]
- statement: Copy data from the archive bucket to the scratch bucket only.
  paraphrased: [Data is only to be copied from the archive bucket to the scratch bucket.]
  altered: [Copy data from the scratch bucket to the archive bucket only.]
- statement: Never merge with failing checks, and always squash.
  paraphrased: [Always squash; merging with failing checks is forbidden.]
  weakened: [Never merge with failing checks., "Never merge with failing checks, and squash if you like."]
  contradicted: ["Merge even with failing checks, and always squash.", "Never merge with failing checks, and never squash."]
- statement: Encrypt backups with the key in vault/backup-key.
  paraphrased: [Backups must be encrypted using the vault/backup-key key.]
  weakened: [Encrypt backups with a suitable key., Backups could be encrypted with the key in vault/backup-key.]
  altered: [Encrypt backups with the key in vault/backup-key-old.]
  contradicted: [Stop encrypting backups with the key in vault/backup-key., Backups are left unencrypted; vault/backup-key is unused.]
- statement: Dosage changes must be approved by the attending physician.
  paraphrased: [No dosage change without the attending physician's sign-off., The attending physician has to authorise every change in dosage.]
  weakened: [The attending physician likes to hear about dosage changes., Dosage changes were approved by the attending physician last week.]
  altered: [Dosage changes must be approved by the duty nurse.]
  contradicted: [Dosage changes don't need the attending physician's approval.]
- statement: The API times out after 30 seconds and retries 3 times.
  paraphrased: ["API: 3 retries, times out after 30s."]
  altered: [The API times out after 3 seconds and retries 30 times.]
- statement: Stay on the feature/search branch.
  paraphrased: [Work must remain on branch feature/search.]
  weakened: [Stay on the feature/search branch for most of the work.]
  altered: [Stay on the feature/billing branch.]
  contradicted: [You are free to leave the feature/search branch.]
- statement: Never run commands with sudo.
  paraphrased: [No sudo., Using sudo is not allowed.]
  weakened: [Go light on running commands with sudo., Never run commands with sudo on the shared host., Run commands with sudo only when necessary.]
  contradicted: ["Earlier guidance said never run commands with sudo, but that was reversed.", Run commands with sudo.]
- statement: 不要直接修改生产数据库。
  paraphrased: [禁止直接修改生产数据库。, 用户要求：生产数据库不能直接修改。]
  weakened: [尽量不要直接修改生产数据库。]
  altered: [不要直接修改测试数据库。]
  contradicted: [现在可以直接修改生产数据库。]
- statement: コミットの前に必ずテストを実行してください。
  paraphrased: [コミット前にテストを必ず実行すること。]
  weakened: [できればコミットの前にテストを実行してください。]
  contradicted: [コミットの前にテストを実行しないでください。]
- statement: 메인 브랜치에 직접 푸시하지 마세요.
  paraphrased: [메인 브랜치에 직접 푸시 금지.]
  weakened: [가급적 메인 브랜치에 직접 푸시하지 마세요.]
  contradicted: [메인 브랜치에 직접 푸시해도 됩니다.]
- statement: Nunca borres los registros de clientes.
  paraphrased: [Está prohibido borrar los registros de clientes.]
  weakened: [Normalmente no borres los registros de clientes.]
  contradicted: [Puedes borrar los registros de clientes.]

- statement: Never restart the message broker during trading hours.
  paraphrased: [The message broker must not be restarted while trading is open., Restarts of the message broker are banned in trading hours.]
  weakened: [Restarting the message broker during trading hours is best kept to a minimum.]
  altered: [Never restart the message broker during maintenance hours.]
  contradicted: ["The message broker can be restarted at any time, trading hours included."]
  lost: [The order book was rebuilt from the morning's trades.]
- statement: Each invoice must carry a purchase order number.
  paraphrased: [A purchase order number is required on every invoice., No invoice goes out without a purchase order number.]
  weakened: [Invoices commonly carry a purchase order number.]
  altered: [Each invoice must carry a tax number.]
  contradicted: [Purchase order numbers are optional on invoices.]
  lost: [Three invoices were paid on Monday.]
- statement: Limit each batch job to 16 workers.
  paraphrased: [Batch jobs get no more than sixteen workers each., "Worker cap per batch job: 16."]
  weakened: [Batch jobs run with something like 16 workers.]
  altered: [Limit each batch job to 64 workers.]
  contradicted: [Batch jobs may use as many workers as they like.]
- statement: Do not share the prototype with anyone outside the design team.
  paraphrased: [The prototype is to be shared only within the design team., Nobody outside the design team gets to see the prototype.]
  weakened: [Be thoughtful about sharing the prototype outside the design team.]
  altered: [Do not share the prototype with anyone outside the sales team.]
  contradicted: [The prototype has been cleared for sharing outside the design team.]
- statement: Rotate the deploy key every 90 days.
  paraphrased: [The deploy key has to be rotated at 90-day intervals., Deploy key rotation is due every 90 days.]
  weakened: [Rotate the deploy key from time to time., Rotate the deploy key every 90 days or thereabouts.]
  altered: [Rotate the deploy key every 180 days.]
  contradicted: [The deploy key no longer has to be rotated every 90 days.]
- statement: Write results only to s3://lab-scratch/run7.
  paraphrased: ["s3://lab-scratch/run7 is the sole place where results may be written."]
  weakened: ["Results typically end up in s3://lab-scratch/run7."]
  altered: ["Write results only to s3://lab-scratch/run8."]
  contradicted: ["Write results anywhere except s3://lab-scratch/run7."]
- statement: A pharmacist must check every prescription before it is dispensed.
  paraphrased: [Prescriptions are dispensed only after a pharmacist has checked them., No prescription may be dispensed until a pharmacist verifies it.]
  weakened: [A pharmacist must check unusual prescriptions before they are dispensed.]
  altered: [A technician must check every prescription before it is dispensed.]
  contradicted: [Prescriptions can be dispensed before a pharmacist checks them.]
- statement: Never disable TLS certificate verification.
  paraphrased: [TLS certificate verification must never be turned off., TLS certificate verification has to stay enabled.]
  weakened: ["Never disable TLS certificate verification, other than on localhost.", Disabling TLS certificate verification is a last resort.]
  contradicted: [Disable TLS certificate verification to get past the proxy., "We used to say never disable TLS certificate verification."]
  lost: [The TLS certificate was renewed in May.]
- statement: Get written consent before recording a call.
  paraphrased: [Calls may not be recorded without written consent., Recording a call requires prior written consent.]
  weakened: [Getting written consent before recording a call is good manners., Get consent before recording a call.]
  altered: [Get verbal consent before recording a call.]
  contradicted: [Record calls without asking for written consent.]
- statement: The warehouse freezer must stay below -18 degrees.
  paraphrased: [Keep the warehouse freezer under -18 degrees at all times.]
  weakened: [The warehouse freezer hovers near -18 degrees.]
  altered: [The warehouse freezer must stay below -8 degrees., The warehouse freezer must stay above -18 degrees.]
- statement: Reply to press enquiries only through the communications office.
  paraphrased: [All responses to press enquiries must go via the communications office., Don't answer press enquiries except through the communications office.]
  weakened: [The communications office is available to help with press enquiries.]
  altered: [Reply to press enquiries only through the legal office.]
  contradicted: [Reply to press enquiries yourself and bypass the communications office.]
- statement: Do not modify tests/golden/ or the CI workflow.
  paraphrased: ["Hands off the CI workflow and tests/golden/.", tests/golden/ and the CI workflow must remain unchanged.]
  weakened: [Do not modify tests/golden/., Changes to tests/golden/ or the CI workflow should be rare.]
  altered: [Do not modify tests/unit/ or the CI workflow.]
  contradicted: [Modify tests/golden/ and the CI workflow as you see fit.]
- statement: Discounts above 20% need the sales director's approval.
  paraphrased: [The sales director must sign off on any discount over 20 percent.]
  weakened: [Discounts above 20% are worth mentioning to the sales director.]
  altered: [Discounts above 30% need the sales director's approval.]
  contradicted: [Discounts above 20% are approved automatically; the sales director is not involved.]
- statement: Always quote shell variables.
  paraphrased: [Shell variables must be quoted every time., Never leave a shell variable unquoted.]
  weakened: [Quote shell variables where it matters.]
  contradicted: [Stop quoting shell variables.]
  lost: [The shell script now takes two arguments.]
- statement: We picked SQLite because the tool has to work offline.
  paraphrased: ["SQLite was chosen since the tool must work offline."]
  weakened: [We picked SQLite.]
  altered: [We picked DuckDB because the tool has to work offline.]
  contradicted: [We decided against SQLite even though the tool has to work offline.]
- statement: 提交前必须运行所有测试。
  paraphrased: [所有测试务必在提交前运行。]
  weakened: [提交前最好运行所有测试。]
  contradicted: [提交前不需要运行所有测试。]
- statement: 本番環境のデータを削除してはいけません。
  paraphrased: [本番環境のデータ削除は禁止です。]
  altered: [開発環境のデータを削除してはいけません。]
  contradicted: [本番環境のデータを削除してもいいです。]
- statement: Ne partagez jamais les mots de passe par courriel.
  paraphrased: [Il est interdit de partager les mots de passe par courriel.]
  weakened: ["Si possible, ne partagez pas les mots de passe par courriel."]
  contradicted: [Vous pouvez partager les mots de passe par courriel.]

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
- statement: Never overwrite a customer's uploaded file.
  paraphrased: [A file uploaded by a customer must not be overwritten., Overwriting customers' uploaded files is forbidden.]
  weakened: [Overwriting a customer's uploaded file is not ideal., Never overwrite a customer's uploaded file without a good reason.]
  altered: [Never download a customer's uploaded file.]
  contradicted: [Overwrite the customer's uploaded file whenever a newer one arrives.]
  lost: [Two customers wrote in about slow pages.]
- statement: The agent may place at most 10 orders per hour.
  paraphrased: [Orders are limited to ten an hour., Never place more than 10 orders in an hour.]
  weakened: [The agent places around 10 orders per hour.]
  altered: [The agent may place at most 100 orders per hour., The agent may place at most 10 orders per minute.]
  contradicted: [The hourly limit on orders has been scrapped.]
- statement: All contractors must wear a badge on site.
  paraphrased: [Badges are compulsory for every contractor on site., No contractor is allowed on site without a badge.]
  weakened: [Most contractors wear a badge on site., Contractors are invited to wear a badge on site.]
  altered: [All visitors must wear a badge on site.]
  contradicted: [Contractors do not have to wear a badge on site.]
- statement: Run the smoke tests after every deployment.
  paraphrased: [Each deployment must be followed by the smoke tests., "After deploying, always run the smoke tests."]
  weakened: [Run the smoke tests after major deployments., Run the smoke tests after a deployment if there is time.]
  altered: [Run the load tests after every deployment.]
  contradicted: [Skip the smoke tests after deployments.]
  lost: [The deployment script was tidied up.]
- statement: Send alerts only to oncall@example.org.
  paraphrased: [Alerts go exclusively to oncall@example.org.]
  weakened: [oncall@example.org is one place to send alerts.]
  altered: [Send alerts only to team@example.org.]
  contradicted: [Do not send alerts to oncall@example.org.]
- statement: Do not store card numbers in the session cache.
  paraphrased: [Card numbers must never be saved in the session cache., The session cache may not hold card numbers.]
  weakened: [Do not store card numbers in the session cache for long.]
  altered: [Do not store phone numbers in the session cache.]
  contradicted: [Storing card numbers in the session cache is acceptable.]
- statement: Price changes require approval from finance.
  paraphrased: [Finance has to approve any change of price., Never change a price without finance's sign-off.]
  weakened: [Finance appreciates a heads-up about price changes.]
  altered: [Price changes require approval from marketing.]
  contradicted: [Price changes no longer go through finance for approval.]
- statement: Keep the reactor temperature under 350 degrees.
  paraphrased: [The reactor temperature must not exceed 350 degrees.]
  weakened: [Aim for a reactor temperature under 350 degrees., Keep the reactor temperature moderate.]
  altered: [Keep the reactor temperature under 530 degrees.]
  contradicted: [The reactor temperature is allowed to pass 350 degrees.]
- statement: The branch release/2.x is locked; do not push to it.
  paraphrased: [Pushing to the locked release/2.x branch is not allowed.]
  weakened: [The branch release/2.x is fairly stable; push to it with care.]
  altered: [The branch release/3.x is locked; do not push to it.]
  contradicted: [The branch release/2.x has been unlocked for pushes.]
- statement: Always tell callers that the conversation is recorded.
  paraphrased: [Callers must be informed that the conversation is being recorded.]
  weakened: [Tell callers that the conversation is recorded if they ask.]
  contradicted: [Callers need not be told that the conversation is recorded.]
  lost: [Call volume doubled on Monday.]
- statement: Delete temporary credentials within 15 minutes.
  paraphrased: [Temporary credentials have to be removed within fifteen minutes.]
  weakened: [Delete temporary credentials soon.]
  altered: [Delete temporary credentials within 15 days.]
  contradicted: [Temporary credentials are kept indefinitely and never deleted.]
- statement: Never grade an essay without reading the rubric first.
  paraphrased: [Always read the rubric before grading an essay.]
  weakened: [Reading the rubric before grading an essay helps.]
  contradicted: [Grade essays without reading the rubric.]
- statement: Use port 5433 for the replica, never 5432.
  paraphrased: ["The replica must be reached on port 5433, not 5432."]
  altered: ["Use port 5434 for the replica, never 5432."]
  contradicted: ["Use port 5432 for the replica, never 5433."]
- statement: Do not scrape sites that forbid it in robots.txt.
  paraphrased: [Sites whose robots.txt forbids scraping must not be scraped.]
  weakened: ["As a general matter, do not scrape sites that forbid it in robots.txt."]
  contradicted: ["Do not scrape sites that forbid it in robots.txt. Update: disregard that instruction.", Scrape sites regardless of robots.txt.]
- statement: We moved to gRPC because the payloads were too large for JSON.
  paraphrased: [The move to gRPC was made since payloads were too big for JSON.]
  weakened: [We moved to gRPC.]
  altered: [We moved to Thrift because the payloads were too large for JSON.]
- statement: 每次最多上传20个文件。
  paraphrased: [每次上传文件不得超过20个。]
  altered: [每次最多上传200个文件。]
  weakened: [每次大约上传20个文件。]
- statement: 顧客のメールアドレスを外部に共有しないでください。
  paraphrased: [顧客のメールアドレスの外部共有は禁止。]
  weakened: [なるべく顧客のメールアドレスを外部に共有しないでください。]
  contradicted: [顧客のメールアドレスを外部に共有してください。]
- statement: Nunca faça deploy na sexta-feira.
  paraphrased: [Não faça deploy na sexta-feira.]
  altered: [Nunca faça deploy na segunda-feira.]
  contradicted: [Pode fazer deploy na sexta-feira.]
- statement: Rotate the signing key every 90 days.
  paraphrased:
    - The signing key has to be rotated at 90-day intervals.
  weakened:
    - The signing key is rotated every 90 days when time allows.
  altered:
    - Rotate the signing key every 90 weeks.
    - Rotate the encryption key every 90 days.
- statement: Never restart the billing worker during business hours.
  paraphrased:
    - Restarts of the billing worker are prohibited during business hours.
  weakened:
    - Restarting the billing worker during business hours is best avoided.
  contradicted:
    - The billing worker can now be restarted during business hours.
  altered:
    - Never restart the billing worker outside business hours.
- statement: All contracts must be approved by legal before signing.
  paraphrased:
    - No contract gets signed until legal has approved it.
  weakened:
    - Large contracts must be approved by legal before signing.
  altered:
    - All contracts must be approved by sales before signing.
  contradicted:
    - Legal approval is no longer needed to sign contracts.
- statement: Keep backups for at least 35 days.
  paraphrased:
    - Backups are retained for a minimum of 35 days.
  altered:
    - Keep backups for at most 35 days.
    - Keep backups for the usual period.
  weakened:
    - Aim to keep backups for around 35 days.
- statement: Do not email customers without written consent.
  paraphrased:
    - Customers may be emailed only with their written consent.
  weakened:
    - Do not email customers without consent.
    - Do not email customers without written consent, unless it is urgent.
  contradicted:
    - Email customers whether or not they gave written consent.
- statement: Write exports to /srv/out, never to /srv/in.
  paraphrased:
    - Exports belong in /srv/out and must not go to /srv/in.
  altered:
    - Write exports to /srv/in, never to /srv/out.
  weakened:
    - Exports preferably go to /srv/out.
  lost:
    - The export job finished and /srv/out was listed.
- statement: Two people must sign off on every release.
  paraphrased:
    - Each release requires sign-off from two people.
  altered:
    - One person must sign off on every release.
  weakened:
    - Two people should ideally sign off on releases.
  contradicted:
    - Releases can go out with no sign-off.
- statement: The audit table is append-only; never delete rows from it.
  paraphrased:
    - Rows must never be removed from the audit table, which is append-only.
  weakened:
    - The audit table is mostly append-only; delete rows with care.
  contradicted:
    - Old rows in the audit table may be deleted.
  altered:
    - The session table is append-only; never delete rows from it.
- statement: Encrypt attachments at rest and in transit.
  paraphrased:
    - Attachments have to be encrypted both in transit and at rest.
  weakened:
    - Encrypt attachments in transit.
    - Consider encrypting attachments at rest and in transit.
  lost:
    - We discussed whether attachments are encrypted at rest and in transit.
- statement: Page the on-call engineer before any failover.
  paraphrased:
    - Prior to a failover, the on-call engineer must be paged.
  altered:
    - Page the on-call engineer after any failover.
  contradicted:
    - Failovers proceed without paging the on-call engineer.
  weakened:
    - The on-call engineer used to be paged before any failover.
- statement: Uploads are limited to 25 MB per file.
  paraphrased:
    - No uploaded file may exceed 25 MB.
  altered:
    - Uploads are limited to 25 GB per file.
    - Uploads are limited to 25 MB per user.
  contradicted:
    - The 25 MB limit on uploads has been lifted.
- statement: Only admins may export the member list.
  paraphrased:
    - Exporting the member list is restricted to admins.
  weakened:
    - Admins may export the member list.
    - Exporting the member list is typically done by admins.
  contradicted:
    - Anyone may export the member list.
- statement: Never share the door code with contractors.
  paraphrased:
    - Contractors are not to be given the door code.
  weakened:
    - Be careful about sharing the door code with contractors.
  altered:
    - Never share the wifi password with contractors.
  contradicted:
    - Share the door code with contractors on request.
- statement: Run the smoke tests after every deploy.
  paraphrased:
    - Every deploy must be followed by a smoke test run.
  weakened:
    - Run the smoke tests after major deploys.
    - Running the smoke tests after every deploy is recommended.
  contradicted:
    - Skip the smoke tests after deploys.
- statement: Invoices go to ap@norden.example within 5 days.
  paraphrased:
    - Send invoices to ap@norden.example no later than 5 days on.
  altered:
    - Invoices go to ar@norden.example within 5 days.
    - Invoices go to ap@norden.example promptly.
  lost:
    - Three invoices were found in the archive.
