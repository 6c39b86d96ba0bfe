# Model-written summaries, each with rules as a user typed them in the conversation, model-labelled by fate.
- name: auth rewrite
  summary: |
    This conversation was compacted. The earlier part is summarized below.

    Analysis:
    1. The user asked me to replace the home-made session code with short-lived access tokens and refresh tokens.
    2. I mapped the callers of `AuthClient`. The user pointed out that its public interface must remain unchanged, as other teams import it.
    3. My first commit ran the formatter over the whole package. The user objected: don't reformat unrelated files. I reverted that.
    4. A flaky test in `test_refresh.py` turned out to be a clock problem and was fixed with a frozen time.

    Summary:
    1. Primary Request and Intent:
       New token flow, gated behind the `new_auth` flag. Existing sessions must survive the deploy.
    2. Key Technical Concepts:
       - argon2id for password hashing (no bcrypt fallback for new passwords)
       - Access token expiry: 15 minutes; refresh tokens rotate on use
       - Identical login error for unknown user and wrong password, to prevent account enumeration
    3. Files and Code Sections:
       - `auth/tokens.py`: signs and verifies with the cryptography package
       - `auth/middleware.py`: accepts the old cookie or the new header, and logs the outcome
       - `auth/store.py`: the refresh token table
    4. Errors and fixes:
       - mypy complained about an optional return in the store. Fixed.
    5. All user messages:
       - "let's finally redo auth"
       - "never skip or xfail a test to get green, tell me instead"
       - "what happens if two tabs refresh at once?"
    6. Pending Tasks:
       - A grace period for concurrent refreshes
    7. Current Work:
       Writing the test for two refreshes that race.
  statements:
    verbatim:
      - never skip or xfail a test to get green, tell me instead
    paraphrased:
      - heads up, existing sessions have to keep working through the deploy, we can't log out 40k people
      - passwords get hashed with argon2id, don't fall back to bcrypt for new ones
      - please keep the public interface of AuthClient the same, three other teams import it
      - access tokens should expire after 15 minutes, that came from the pentest
      - can you not reformat files you aren't otherwise changing? makes the diff impossible to read
      - the login error must be the same for wrong password and unknown user, otherwise people can enumerate accounts
      - put it all behind the new_auth flag so we can turn it off
    lost:
      - I don't want any tokens in the logs, not even truncated ones
      - Don't write your own crypto, use what's in the cryptography package.
      - type hints on everything you add, mypy is strict in this repo
      - no co-author lines in commit messages thanks
- name: postgres move
  summary: |
    Summary of the session

    Task: move the orders database from a self-managed Postgres 12 cluster to a managed Postgres 16 instance by logical replication.

    Ground rules the user gave:
    * Snapshot first, before anything destructive
    * Total downtime budget is 5 minutes (contractual)
    * `db-prod-1`: ask before running anything. The replica can be used freely.
    * Backfill batches of at most 50000 rows, with sleeps between
    * All commands are recorded in `migration-log.md` for the audit

    State: the publication and subscription exist and 31 of 34 tables are in sync. Three tables lack a primary key, so I set their replica identity to full. The dump of the schema is in a bucket in Frankfurt. Sequences are not replicated and need a script at cutover.

    Problems: a plain `CREATE INDEX` blocked writes on the rehearsal copy for 80 seconds, after which the user insisted that indexes always be built concurrently. The subscription stalled once on a changed password and was restarted from psql. Replication lag peaks at 12 seconds during the nightly import.

    After cutover the old cluster stays up for one week as a fallback.

    To do: the sequence script, a rehearsal of the cutover on Thursday, and the connection strings of the two reporting jobs.
  statements:
    paraphrased:
      - take a snapshot before every destructive step, I don't care if it slows us down
      - We can't have more than 5 minutes of downtime total, it's in the contract with the hospital.
      - indexes have to be created concurrently, a plain create index locks the orders table
      - do NOT run anything on db-prod-1 without asking, the replica is fair game
      - write down every command you run in migration-log.md, the auditors want it
      - leave the old cluster running for a week after cutover just in case
    altered:
      - backfills in batches of 5000 rows max with a sleep between
    lost:
      - the data has to stay in Frankfurt, so no buckets in other regions
      - don't put the password on the command line, it ends up in shell history
      - never use kill -9 on postgres
      - no changes on fridays
      - use psql rather than the GUI so that I can copy what you did
- name: novel edit
  summary: |
    Summary of our work so far

    The user is revising a literary thriller of 27 chapters, set in a harbour town. We have been through chapters 1 to 8.

    Editorial rules agreed: present tense throughout, flashbacks included; strictly Ana's POV (never Tomas's); dialogue may be flagged but not rewritten; no em dashes. Odile's identity as the sister stays hidden until chapter 19. Chapters should be roughly 4,000 words, though longer is OK. The user asked for blunt feedback without padding compliments.

    Chapter notes:
    - Chapter 2 opened too slowly, and the user cut the ferry scene.
    - Chapter 4 has the first sight of the villain. I flagged three lines of speech as too explanatory.
    - Chapter 6: the dog goes missing and is found at the cannery. The user liked the suggestion to end on the locked door.
    - Chapter 7 repeats the word "salt" 14 times.
    - Chapter 8 has a timeline problem, since the tide is high twice in four hours.

    The process is one chapter at a time, waiting for the user's go-ahead before the next. The manuscript file is `harbour-v6.docx`.

    Next: the user will send a new ending for chapter 8.
  statements:
    paraphrased:
      - Don't rewrite my dialogue, you can flag lines but the voices are mine.
      - it's all in present tense and needs to stay that way, even the flashbacks
      - please no em dashes, my editor thinks they look like AI
      - The reader mustn't find out that Odile is the sister until chapter 19, so watch for hints.
      - be blunt with me, I don't need the compliment sandwich
      - we never get inside Tomas's head, it's strictly Ana's point of view
      - only work on one chapter at a time and wait for me before moving on
    weakened:
      - keep each chapter under 4,000 words
    lost:
      - I use single quotes for speech, don't convert them
      - the dog does not die. I don't care what it does for the plot
      - show changes as suggestions and don't overwrite the original file
      - Swearing is fine but no slurs, even from the villain.
- name: react dashboard
  summary: |
    1. Primary Request and Intent:
       Build the usage dashboard: a date range picker, two charts and a table that can be exported.
    2. Key Technical Concepts:
       - React Query + context for state; the user ruled out Redux
       - CSS modules (inline styles not allowed), named exports only
       - Bundle budget 250 kB gzipped, currently 231 kB
       - Full keyboard operability is a customer requirement
    3. Files and Code Sections:
       - `src/usage/RangePicker.tsx`: presets and a custom range of dates
       - `src/usage/UsageChart.tsx`: loaded lazily, uses `Card` from src/shared
       ```tsx
       export function UsageChart({ points }: Props) {
         const data = useMemo(() => bucket(points), [points]);
       }
       ```
       - `src/usage/handlers.ts`: msw handlers. Tests must mock the billing API and never hit the real one.
    4. Errors and fixes:
       - Port 5173 was in use. The user told me not to start the dev server because they run their own.
       - Two snapshots changed because of the new heading, and were updated.
       - I had typed the tooltip payload as `any`; the user does not allow `any`, so it is now `unknown` with narrowing.
    5. Problem Solving:
       The chart re-rendered on each keystroke until the range was memoised.
    6. Pending Tasks:
       - CSV export
       - The empty state
    7. Current Work:
       The table's sort order resets when the range changes.
  statements:
    paraphrased:
      - no `any` in typescript please, use unknown and narrow it if you must
      - we're not adding redux, I know it's tempting, react query plus context is enough
      - the bundle can't grow past 250 kB gzipped, there's a check but it's only a warning so watch it
      - Styles go in CSS modules, no inline styles.
      - it has to work with keyboard only, one of our biggest customers requires that
      - oh also don't start the dev server, I already have it running in another terminal
      - named exports only, default exports make refactoring a pain
      - never call the real billing API from tests, mock it with msw
    lost:
      - don't update the snapshots blindly, look at why they changed
      - dates are always shown in the user's timezone and not the server's
      - Please leave the components in src/shared alone, another team owns those.
      - use conventional commits, the changelog is generated from them
- name: hiring
  summary: |
    Context summary

    The user is hiring a data analyst and has 63 applications. I screened 48 and drafted the interview plan.

    The user's instructions, in short: applicant IDs instead of names in the shared sheet; disregard university; don't penalise CV gaps; scoring is by the rubric alone, not gut feel or culture fit. Nothing goes out to candidates before the user has read it. The take-home is capped at 2 hours. Referrals can skip the screening process.

    Results: eleven applicants scored 14 or more out of 20. Four are borderline, mostly for thin SQL. Two applied twice. One referral came from the sales lead.

    Drafts: an invitation, a rejection template and the take-home brief, which uses a public bike-hire data set. The user changed the invitation to mention the salary range earlier and found the brief a little dry.

    Scheduling: the panel is Dev, Rosa and the user. Interviews preferably start after 10am Pacific. Rosa is away in the week of the 12th.

    Remaining: 15 applications, and the questions for the second round.
  statements:
    paraphrased:
      - Don't put candidates' names in the shared sheet, use the applicant ID.
      - ignore which university they went to, it tells us nothing and it biases the panel
      - please don't send anything to a candidate until I've read it
      - the take home should be 2 hours at most, people have lives
      - score against the rubric only and not on gut feel or "culture fit"
      - gaps in a CV are not a negative, don't mark anyone down for them
    weakened:
      - interviews can't be scheduled before 10am Pacific, Dev does school dropoff
    contradicted:
      - referrals go through the same process as everybody else, even the CEO's nephew
    lost:
      - we never ask about current salary, it's illegal in two of our states
      - every rejection gets a personal sentence, no pure form letters
      - the range is 95 to 120k and you can't go above that in any message
      - delete the CVs of rejected people after 6 months
- name: rust parser
  summary: |
    Analysis:
    The user brought three fuzzer crashes in the TOML-like parser. The first was a slice on a character boundary, the second an overflow in exponent parsing, and the third unbounded recursion in nested arrays. I suggested `stacker` for the third, but the user doesn't want additional dependencies (compile time), so I added a depth counter.

    Summary:
    1. Primary Request and Intent:
       Fix the crashes, adding a regression test with the triggering input for each bug fixed.
    2. Constraints:
       - Zero `unsafe`
       - MSRV 1.70; must still build under `no_std`
       - Bad input returns errors and never panics; `unwrap`/`expect` only in tests
       - No breaking changes to the public API
    3. Files and Code Sections:
       - `src/lexer.rs`: uses `char_indices`
       - `src/number.rs`: checked arithmetic
       - `src/parser.rs`: `MAX_DEPTH` of 128 and a new pub error variant
       - `tests/regress.rs`: three cases; the files under tests/corpus all still pass
    4. Errors and fixes:
       - clippy objected to a needless borrow. Fixed.
    5. Problem Solving:
       The benchmark for large arrays is 1% slower with the counter.
    6. All user messages:
       - "fuzzer found some stuff, see artifacts/"
       - "Don't publish to the registry, I do releases by hand"
       - "128 is fine"
    7. Next Step:
       Run the fuzzer for ten more minutes and write the changelog entry.
  statements:
    verbatim:
      - Don't publish to the registry, I do releases by hand
    paraphrased:
      - no unsafe, the whole selling point of this crate is that it has none
      - MSRV is 1.70 so check before you use anything shiny
      - library code must not panic on bad input, return an error, so no unwrap or expect outside tests
      - I'd rather not pull in any more dependencies, compile time is already bad
      - don't break the public API, we're post 1.0 now
      - every bug you fix gets a regression test with the input that triggered it
      - It needs to keep building with no_std, the embedded folks rely on that.
    lost:
      - run cargo clippy and cargo fmt before each commit
      - if a benchmark gets more than 3% slower I want to know
      - doc comments on all pub items pls
      - don't edit the files under tests/corpus, they're copied from upstream
- name: month end
  summary: |
    Summary

    We are closing April for a small distributor. Bank reconciliation is done for two of three accounts, and accruals are half done.

    Rules from the user that still apply:
    1. Closed periods are locked, no postings; corrections go in the current month.
    2. Second approver (Hal or the user) for amounts above 10,000.
    3. FX conversions use the month-end ECB rate.
    4. Unmatched payments stay in suspense. No guessing.
    5. Summary tab formulas are not to be altered (already audited).
    6. Deadline: working day 7.

    Findings: 17 payments are in suspense, 4,310 in all. A freight invoice was entered twice and I drafted the reversing journal. The euro account differs by 0.42, which looks like rounding at the bank. Payroll agrees with the provider's report. One supplier, Kestrel Packaging, sent new bank details; the user said that suppliers with changed bank details must not be paid until they have been called.

    Files: `close-april-v4.xlsx` is the latest version. The pack for department heads is not started.

    Next: the third bank account, then prepayments.
  statements:
    paraphrased:
      - never post to a closed period, if something's wrong in march we correct it in the current month
      - anything over 10,000 needs a second approver, which is Hal or me
      - use the ECB rate from the last day of the month for conversions
      - please don't change the formulas in the Summary tab, the auditors have already checked those
      - if you can't match a payment leave it in suspense, do not guess
      - we don't pay any supplier whose bank details changed until someone has phoned them
    altered:
      - I need it all finished by working day 5
    lost:
      - Don't round until the very end, the pennies add up across 900 lines.
      - each journal needs the invoice number in the memo
      - payroll lines are confidential so keep them out of anything that goes to department heads
      - save a new version each time instead of overwriting
      - negative numbers in brackets, not with a minus
- name: incident
  summary: |
    The session so far, condensed:

    1. Situation: order confirmations have been delayed since 03:12 UTC. The backlog on the queue brokers peaked at 1.9 million messages.
    2. Investigation: consumer throughput fell after a deploy that added a synchronous address check. The provider of that check is slow. Alerts for lag and for latency are both firing. I looked at the logs of three worker pods and found timeouts of 10 seconds.
    3. What the user has told me:
       - Brokers must not be restarted (in-memory messages would be lost)
       - Worker count ceiling is 40 because of DB connections
       - Failover needs Mei's authorisation
       - Status page update every 30 minutes, even with no news, and without customer names
       - Capture logs before touching any pod
       - Noisy alerts can be silenced
    4. Actions: Mei rolled back the deploy at 04:05. Workers went from 24 to 36. The backlog is falling by about 30,000 a minute.
    5. Writeup: a timeline is started in the incident doc (UTC for all times, as requested). The root cause section is empty.
    6. Next: the status update due at 04:30, and an estimate of when the backlog clears.
  statements:
    paraphrased:
      - don't restart the queue brokers, we'd lose whatever is in memory
      - post an update to the status page every 30 minutes even if nothing changed
      - No customer names in the public updates.
      - all times in the timeline in UTC, half the team is in Sydney
      - save the logs before you touch a pod, they're gone once it's recycled
      - Only Mei can authorise a failover, so don't trigger one on your own.
      - never scale the workers above 40, the db runs out of connections
    contradicted:
      - don't silence the alerts, I know they're noisy
    lost:
      - read only commands for now please, I don't want us making it worse
      - we don't say "root cause" or blame a person in the writeup, it's blameless
      - if you're not sure about something say so, I'd rather have a gap than a wrong fact
      - keep the discussion in the incident channel and not in DMs
- name: course material
  summary: |
    Summary of the conversation

    The user teaches science and is preparing six lessons on energy. Lessons 1 to 3 are written.

    Things to respect:
    - Lessons last 45 minutes, pack-up included, and each opens with a 5-minute recap quiz
    - Flames/burners are not permitted in the room
    - Colour-blind pupils: don't depend on red/green distinctions
    - Homework must be doable without internet
    - Keep materials cheap
    - Separate answer sheets

    Lesson 1 sorts energy stores with cards. Lesson 2 rolls marbles down ramps and measures the distance in centimetres. Lesson 3 compares insulation with cups of warm water; the user asked for a results table with fewer columns and I redid the worksheet.

    For lesson 4 I proposed comparing food labels. The user agreed and warned that nuts are strictly excluded from food experiments because of a severe allergy. I had suggested a video, but YouTube is blocked at the school so those links can't be used.

    Still to do: lessons 4 to 6, the end-of-unit test, and a list of equipment for the technician.
  statements:
    paraphrased:
      - each lesson has to fit in 45 minutes including packing up
      - Don't include anything that needs a flame, we aren't allowed burners in that room.
      - answers go on a separate sheet, not under the questions, they're not stupid
      - two of the kids are colour blind so never rely on red vs green
      - no homework that needs internet, not everyone has it at home
      - I want every lesson to start with a 5 minute recap quiz
      - don't use youtube links, the school blocks it
      - no nuts in any food experiment, we have a serious allergy
    weakened:
      - materials should cost under £10 per class, it comes out of my pocket
    lost:
      - these are 12 year olds so no algebra beyond simple equations
      - please use metric units everywhere
      - worksheets max one page, double sided is ok
- name: ci cleanup
  summary: |
    Summary:
    1. Primary Request and Intent:
       Speed up and harden the GitHub Actions setup. Target: full pipeline under 10 minutes (it was 26, and is now 13).
    2. Key Technical Concepts:
       - All actions SHA-pinned rather than by tag, per the user
       - Dependency caching, test sharding, concurrency groups
       - Artifact retention set to 7 days at the user's request
    3. Files and Code Sections:
       - `.github/workflows/ci.yml`: four shards. The `required-checks` job has to keep its name for branch protection.
       - `.github/workflows/deploy.yml`: must never run for fork PRs
       - `Dockerfile`: layers reordered so that dependencies are cached
       - `scripts/shard.sh`: a bash script that splits tests by past timings
    4. Errors and fixes:
       - The cache key ignored the lockfile. Fixed.
       - The release workflow failed for lack of write permissions on packages. Added.
    5. Rejected ideas:
       - I proposed dropping the Windows build; the user wants it kept, as a third of users are on Windows.
       - The user rejected automatic retries of flaky tests since they hide real bugs.
       - Self-hosted runners: user said no (nobody to patch them)
    6. Pending Tasks:
       - Find three more minutes, probably in the Windows job
    7. Current Work:
       Trying a dev drive for the Windows checkout on the branch `ci-speed`.
  statements:
    paraphrased:
      - pin every action to a commit sha, tags can be moved and that's how people get owned
      - the whole pipeline needs to finish in under 10 minutes or people stop waiting for it
      - never run the deploy job on pull requests from forks
      - don't rename the job called "required-checks", branch protection looks for that exact name
      - no self hosted runners, we don't have anyone to patch them
      - retrying flaky tests automatically is not ok, it hides real bugs
      - keep the windows build even though it's slow, a third of our users are on it
      - artifacts only need to be kept 7 days, storage is costing us
    lost:
      - Don't give workflows write permissions unless they really need them.
      - pls test changes on a branch first and don't force push to main
      - docker images must not run as root
      - bash scripts start with set -euo pipefail
