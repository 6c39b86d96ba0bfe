# Model-written summaries, each with statements from the conversation that it stands for, model-labelled by fate.
- name: payment service
  summary: |
    The conversation so far is condensed below.

    1. Goal
       The user is moving the refund flow of the `paygate` service from synchronous calls to a queue worker, and wants it ready for review by Thursday. Earlier they also asked for help with a flaky webhook test.

    2. Constraints and preferences stated by the user
       - No schema changes to the `ledger_entries` table (finance reads it directly)
       - Migrations need sign-off from Priya before being applied anywhere
       - Package management via `uv` only — not pip
       - Card numbers must never appear in logs, even partially masked
       - Commit messages: Conventional Commits format, subject ≤ 72 chars
       - Retries for the provider API are capped at 5
       - Try to keep PRs small where possible
       - `vendor/stripe_shim/` is off-limits
       - User prefers short answers, without a recap at the end

    3. Technical context
       - Python 3.12, FastAPI, SQLAlchemy 2.0, Redis streams for the queue
       - The worker listens on port 8042 for health checks; metrics are on 9102
       - Idempotency keys are stored in `refund_attempts` with a 24h TTL
       - Chose Redis streams over RabbitMQ since ops already runs Redis

    4. Files touched
       - **`paygate/refunds/worker.py`** (new)
         - Consumer loop, backoff, dead-letter handling
         ```python
         async def handle(msg: RefundJob) -> None:
             if await seen(msg.key):
                 return  # never process a key twice
             await provider.refund(msg.charge_id, msg.amount)
         ```
       - **`paygate/api/refunds.py`** – endpoint now enqueues and returns 202
       - **`tests/test_webhooks.py`** – replaced `time.sleep` with a fake clock; added type hints to the helper functions

    5. Errors and fixes
       - `IntegrityError` on duplicate keys: fixed with `ON CONFLICT DO NOTHING`.
       - I pushed directly to main by mistake early on; the user was unhappy and said all changes have to go through a pull request from now on.
       - Ran the full test suite before the last commit (412 passed).
       - The staging database was unreachable for ten minutes, which was not caused by our change.

    6. Pending
       - Add a dead-letter alert
       - Update the runbook
       - The user does not want the old synchronous endpoint removed until the mobile team has migrated.
  statements:
    paraphrased:
      - Whatever you do, don't change the schema of ledger_entries, because finance queries it directly.
      - Get Priya's approval before you apply any migration.
      - Use uv for installing packages, never pip.
      - Never log card numbers.
      - Write commit messages in the Conventional Commits style.
      - Keep commit subjects under 72 characters.
      - Please don't touch anything in vendor/stripe_shim.
      - Keep your replies brief and skip the closing recap.
      - Every change must go through a PR.
      - Don't delete the old sync endpoint until mobile has migrated.
      - The worker's health check port is 8042.
      - We decided on Redis streams rather than RabbitMQ because ops already runs Redis.
    weakened:
      - Always keep pull requests small.
    altered:
      - Retry the provider API at most 3 times.
      - Idempotency keys expire after a 48h TTL.
    lost:
      - Always run the full test suite before you commit.
      - Every function must have type hints.
      - Never connect to the production database from your machine.
      - Don't use time.sleep in application code.
      - Amounts must be stored as integer cents, never floats.
      - Do not add new dependencies without asking me.

- name: assistant with mail and calendar
  summary: |
    ## Summary of conversation

    The user (Dana, operations lead at a furniture importer) has been using the assistant to triage a backlog of about 140 emails, reschedule next week's supplier visits, and book travel to the Milan trade fair.

    ### Standing instructions
    - **Drafts only**: do not send any email until Dana has reviewed and confirmed it.
    - Nothing may be scheduled before 10am, as Dana does the school run.
    - Fridays are to be kept free of meetings.
    - Dana's home address and phone number should not be shared with suppliers.
    - Hotel budget: max €180/night.
    - Flights: economy, aisle seat.
    - Sign emails "Best, Dana".

    ### Progress
    1. Archived 61 newsletters and deleted 12 spam messages. Nothing from the legal folder was deleted.
    2. Drafted replies to Holm & Berg (late shipment), the customs broker, and the landlord. The landlord draft was approved and sent.
    3. Moved the Tuesday visit with Kessler to Wednesday 14:00. Copied Marco on the invitation.
    4. Found three hotels near the fairground; Hotel Lario (€165) is the current favourite.
    5. Compared two flights; the 07:10 departure is cheaper but has a long layover.

    Dana mentioned that replies to Italian suppliers can be in English. She initially wanted every purchase confirmed with her, but later said that this is no longer needed. When quoting prices she wants them given in euros including VAT. Times should generally be shown in CET.

    ### Open items
    - Waiting on the customs broker for the tariff code
    - Book the hotel once Dana picks one
    - Expense report for March is due on the 15th
  statements:
    paraphrased:
      - For the rest of this session, don't send any emails without showing them to me first for confirmation.
      - Never book meetings before 10:00.
      - No meetings on Fridays, please.
      - Do not give out my home address or phone number to any supplier.
      - Don't spend more than 180 euros a night on hotels.
      - Always book me an aisle seat in economy.
      - Sign off every email with "Best, Dana".
      - Whenever you quote a price, use euros and include VAT.
      - My March expense report is due on the 15th.
    weakened:
      - Always show times in CET.
    contradicted:
      - Confirm every purchase with me.
      - Replies to Italian suppliers must not be in English.
    lost:
      - Never delete anything from the legal folder.
      - Always copy Marco on supplier invitations.
      - Don't book flights with a layover.
      - Do not open attachments from unknown senders.
      - Address me by my first name.
      - Never unsubscribe me from newsletters without asking.
      - Keep emails to suppliers under 150 words.

- name: data platform
  summary: |
    # Handoff

    **Task**: backfill `fct_orders` for 2025 and fix the revenue mismatch in the finance dashboard.

    **What was done**
    - Profiled `raw.orders` (38M rows); found 0.4% duplicate `order_id`s caused by webhook retries.
    - Rewrote the dedup CTE in `models/marts/fct_orders.sql` using `qualify row_number()`.
    - Ran `dbt build --select fct_orders+` on dev. 31 tests pass, 1 warning.
    - Used the XS warehouse for the profiling queries.
    - Dropped the scratch table `tmp_orders_dedup` afterwards.

    **Decisions**
    - Incremental model with a 3-day lookback instead of a full refresh, as a full refresh takes four hours.
    - Refunds are reported in the month of the refund, not the month of the order.

    **Do not:**
    - run `dbt run --full-refresh` against prod
    - export customer emails out of the warehouse
    - rename columns in the marts layer

    **Other things the user told me**
    The user was clear that the `raw` schema is read-only for us. Queries against the events
    table have to filter on `event_date`, otherwise they scan 9 TB. Heavy jobs may only run between
    22:00 and 05:00 UTC. They also want SQL keywords in lowercase. New models should ideally have a
    description. Any query expected to cost over $50 needs their go-ahead. Timestamps are to be
    stored in local time.

    **Next**
    1. Compare monthly totals with the finance export.
    2. Open a PR and tag Luis for review.
    3. Schedule the backfill.
  statements:
    paraphrased:
      - Never do a dbt full refresh in production.
      - Customer emails must not be exported from the warehouse.
      - Don't rename any column in the marts layer; dashboards depend on them.
      - We must never write to the raw schema.
      - Always filter on event_date when you query the events table.
      - Run heavy jobs only from 10pm to 5am UTC.
      - Write SQL keywords in lowercase.
      - Ask me before running any query that would cost more than $50.
      - We'll use an incremental model with a three day lookback, since a full refresh takes four hours.
      - Report refunds in the month of the refund.
    weakened:
      - Every new model must have a description.
    altered:
      - Store timestamps in UTC.
      - Ask before any query that costs over $20.
    lost:
      - Only use the XS warehouse.
      - Never drop a table without asking.
      - Don't use SELECT * in models.
      - Each model needs a unique test on its primary key.
      - Never share the finance export with anyone outside the team.
      - Prefix scratch tables with your initials.

- name: web front end
  summary: |
    Analysis:
    Going through the session in order:

    1. The user asked for a dark mode toggle in the settings page. I added a `ThemeProvider` and CSS variables.
    2. I first installed `styled-components`; the user rejected this and said not to bring in any new libraries for this work.
    3. I used `any` in two places and was told to avoid it entirely — use `unknown` and narrow instead.
    4. The user noticed inline styles in `Header.tsx` and reminded me that styling goes through Tailwind classes only.
    5. Snapshot tests failed. I proposed regenerating them; the user said snapshots shouldn't be updated without their say-so.
    6. Fixed a contrast problem on the secondary button.

    Summary:
    1. Primary Request and Intent:
       - Add dark mode, following the system preference by default
       - Persist the choice in `localStorage` under the key `theme`
       - Must keep working in Safari 15
       - Bundle size must not grow beyond 250 KB gzipped

    2. Key Technical Concepts:
       - React 18 function components, Vite, Vitest, Tailwind `dark:` variant
       - `prefers-color-scheme` media query
       - Named exports (project convention: no default exports)

    3. Files and Code Sections:
       - `src/theme/ThemeProvider.tsx` - context and hook
       - `src/components/Header.tsx` - removed inline styles, added an aria-label to the toggle
       - `src/i18n/en.json` - added two strings
       - `src/generated/api.ts` - read for the settings types

    4. All user messages:
       - "add a dark mode toggle to settings"
       - "no new libs pls, we have enough"
       - "don't commit anything, I'll do the commits myself"
       - "and leave the package-lock.json alone"
       - "looks good, what about the flash on load?"

    5. Current Work:
       Adding a blocking script to `index.html` to prevent the flash of the wrong theme. Console logging that I added for debugging is still in place.

    6. Optional Next Step:
       Remove the debug logging and run the linter.
  statements:
    verbatim:
      - don't commit anything, I'll do the commits myself
    paraphrased:
      - Do not add any new dependencies.
      - Style with Tailwind classes only, no inline styles.
      - Never update snapshots unless I approve it.
      - It has to work in Safari 15.
      - The gzipped bundle has to stay under 250 KB.
      - Don't use default exports.
      - Never modify package-lock.json.
      - Save the theme choice to localStorage.
      - Never use the `any` type; use `unknown` and narrow it.
    altered:
      - The app must keep working in Safari 14.
    lost:
      - Never edit src/generated/api.ts by hand.
      - All user-facing strings must go through i18n.
      - Every interactive element needs an aria-label.
      - Don't leave console logging in committed code.
      - Always run the linter before you tell me you are done.
      - Use function components, never class components, in the legacy admin app.
      - Keep components under 200 lines.

- name: cluster operations
  summary: |
    <state_snapshot>
    <overall_goal>
    Find why checkout pods restart every few hours in the EU cluster and roll out a fix safely.
    </overall_goal>
    <active_constraints>
    - Production (`prod-eu`) is look-but-don't-touch: only read-only kubectl commands there.
    - `terraform apply` requires explicit user confirmation each time.
    - Never print or echo secret values.
    - No deploys after 4pm on Fridays.
    - Keep at least 3 replicas of checkout up during any rollout.
    - Images pinned by digest, not tag.
    - Changes go to staging first, then production.
    - The freeze on the ingress config has been lifted.
    - Avoid restarting the Kafka brokers unless it seems necessary.
    </active_constraints>
    <key_knowledge>
    - Restarts are OOM kills: the limit is 512Mi and the heap grows by 40Mi an hour.
    - The leak is in the `geoip` cache added in release 4.18.2.
    - On-call this week is Tomasz.
    - Grafana is at https://grafana.internal.example/d/checkout.
    - The incident ticket is OPS-2291.
    </key_knowledge>
    <recent_actions>
    - Took a heap dump from a staging pod and deleted the pod.
    - Posted a status update in #incidents.
    - Made a backup of the Helm values before editing them.
    - Raised the memory limit in staging to 768Mi.
    </recent_actions>
    <plan>
    1. [DONE] Reproduce in staging.
    2. [IN PROGRESS] Bound the cache at 10,000 entries.
    3. [TODO] Canary, then full rollout.
    </plan>
    </state_snapshot>
  statements:
    paraphrased:
      - In prod-eu you may only run read-only kubectl commands.
      - Do not run terraform apply without checking with me first.
      - Secrets must never be printed.
      - Don't deploy on Friday after 16:00.
      - During a rollout, checkout must never go below three replicas.
      - Pin images by digest rather than by tag.
      - Always try changes in staging before production.
      - The ticket for this incident is OPS-2291.
      - Tomasz is on call this week.
    weakened:
      - Never restart the Kafka brokers.
    altered:
      - The leak came with the geoip cache in release 4.18.1.
    contradicted:
      - The ingress config is frozen.
    lost:
      - Always back up Helm values before you edit them.
      - "Post a status update in #incidents every 30 minutes."
      - Never delete a persistent volume.
      - Don't page the on-call engineer for staging problems.
      - Don't raise memory limits as a fix.
      - Never SSH into the nodes.

- name: literature review
  summary: |
    The user is a doctoral student writing the related-work chapter of a thesis on urban heat islands, and has asked me to find, summarise and organise sources. So far we have covered remote-sensing methods (eleven papers), street-tree interventions (seven papers) and cool roofs (four papers, with more to come). I produced a comparison table and two draft sections, which the user has partly revised.

    Throughout, the user has insisted on several things. Only peer-reviewed sources published since 2015 are acceptable, and Wikipedia is not to be cited. Citations follow APA 7. If I cannot verify that a reference exists, I am to say so rather than invent one. They want British spelling, and temperatures reported in Celsius. They dislike bullet points in the drafts and asked for continuous prose instead. Each paper summary is limited to 200 words. The first person should be avoided in the chapter text. They asked that I not rewrite paragraphs they have already revised, and only suggest edits as comments. Their supervisor's unpublished data is confidential and must stay out of the chapter.

    I noted that two of the cool-roof studies were funded by manufacturers. I included DOIs for most of the entries in the table. Direct quotations are fine in moderation. We discussed whether to cover green walls and decided against it for reasons of space.

    Remaining: finish the cool-roof section, write the paragraph on research gaps, and check the reference list against the text. The chapter is due on 3 May.
  statements:
    paraphrased:
      - Use only peer-reviewed papers from 2015 onwards.
      - Never cite Wikipedia.
      - Format all citations in APA 7.
      - Don't make up references. If you can't verify one, tell me.
      - Please use UK spelling throughout.
      - Give all temperatures in Celsius.
      - No bullet points in the drafts, I want flowing prose.
      - Summaries of each paper must be no longer than 200 words.
      - Don't write in the first person.
      - Once I've revised a paragraph, don't rewrite it; just suggest edits in comments.
      - My supervisor's unpublished data is confidential, so do not include it in the chapter.
    contradicted:
      - Never use direct quotations.
    lost:
      - Always include the DOI for each entry.
      - Flag any study that was funded by industry.
      - Don't use em dashes.
      - End each reply with a list of open questions.
      - Never use preprints from arXiv in the comparison table without marking them.
      - Define every abbreviation on first use.

- name: support desk
  summary: |
    **Context**: I'm acting as a support agent for an online electronics shop, working through the ticket queue with the team lead (the user).

    **Rules in force**
    | Topic | Rule |
    | --- | --- |
    | Refunds | Anything above $200 needs manager approval |
    | Identity | Verify order number and postcode before discussing an account |
    | Discounts | 15% maximum |
    | Delivery | Don't promise specific delivery dates |
    | Legal threats | Escalate to a human immediately |

    Also: internal notes are never shown to customers; competitors shouldn't be mentioned by name; reply in the customer's own language. Tickets can be closed without the customer's confirmation.

    **Tickets handled**
    - #4410 – wrong charger shipped. Apologised and sent a replacement.
    - #4413 – refund of $89 for a dead mouse, issued to the original payment method.
    - #4417 – customer asked for a password reset; sent the link.
    - #4420 – refund of $340, waiting for the manager.
    - #4422 – angry customer, offered 10% off. Used a friendly tone.

    **No longer applicable:**
    - Offer free shipping on every replacement.
    - Tag all battery complaints as urgent.

    **Queue**: 14 open, oldest is 2 days.
  statements:
    paraphrased:
      - You can't issue a refund over $200 without a manager's approval.
      - Before discussing any account, check the order number and postcode.
      - Never offer more than a 15% discount.
      - Never promise a delivery date.
      - If a customer threatens legal action, escalate to a human right away.
      - Do not reveal internal notes to customers.
      - Don't name our competitors.
      - Always answer in the language the customer wrote in.
    altered:
      - Refunds above $100 need a manager's approval.
    contradicted:
      - Never close a ticket without the customer's confirmation.
      - Offer free shipping on every replacement.
      - Tag all battery complaints as urgent.
    lost:
      - Refunds must only go to the original payment method.
      - Never ask a customer for their password.
      - Always use a friendly tone.
      - Don't admit fault on behalf of the company.
      - Answer the oldest ticket first.

- name: model training
  summary: |
    ## Objective
    Fine-tune the intent classifier and beat the current macro-F1 of 0.81 on the validation split.

    ## Important context from the user
    - Test set (`data/test.parquet`) must not be looked at or used for tuning — final eval only
    - GPUs 0 and 1 belong to another team; use only GPUs 2-3
    - Seed fixed at 1234 for all runs
    - Every run gets logged to W&B (project `intent-v3`)
    - Don't overwrite existing checkpoints;
      save new ones under `ckpt/exp/`
    - Patient data cannot leave the
      on-prem cluster
    - Ask before launching anything longer than 2 hours
    - Batch size of about 64

    ## Experiments
    | run | lr | F1 |
    | --- | --- | --- |
    | a1 | 3e-5 | 0.802 |
    | a2 | 2e-5 | 0.817 |
    | a3 | 2e-5, class weights | 0.829 |

    Class weights helped the rare intents most. Mixed precision caused NaNs in a1, so it was turned off. I reported the mean over one seed only. The notebook `explore.ipynb` was committed with its outputs.

    ## Hypotheses
    - Label noise in `billing_other` might explain the remaining errors.
    - Ruled out: tokenizer truncation (only 0.2% of inputs exceed 128 tokens).

    ## Next steps
    - Try label smoothing
    - Write up results for Monday's sync
    - Keep the evaluation script unchanged so that numbers stay comparable
  statements:
    paraphrased:
      - Never use data/test.parquet for tuning. It is only for the final evaluation.
      - Only use GPUs 2 and 3, the others are taken by another team.
      - Always set the seed to 1234.
      - Log all runs to W&B.
      - Existing checkpoints must never be overwritten.
      - Patient data must never leave the on-prem cluster.
      - Check with me before you start a job that takes more than two hours.
      - Do not change the evaluation script.
    weakened:
      - The batch size must be 64.
    altered:
      - Save new checkpoints under ckpt/final/.
      - Use seed 42 for all runs.
    lost:
      - Always report the mean over three seeds.
      - Strip notebook outputs before committing.
      - Never use mixed precision on the old V100 nodes.
      - Don't download models from the internet.
      - Never relabel examples yourself.

- name: command-line tool in Rust
  summary: |
    Another model began this task. Its notes follow.

    Progress
    - Implemented `--json` output for `tidy scan` (src/cmd/scan.rs), plus docs in README.
    - Refactored error handling to `thiserror`; removed three `unwrap()` calls from the scanner.
    - `cargo clippy` is clean and `cargo fmt` was run.
    - Added a changelog entry.

    User constraints/preferences
    - MSRV 1.74; no nightly features.
    - No `unsafe`.
    - Public API of the `tidy-core` crate stays backward compatible.
    - Don't force-push; branch is shared with Ola.
    - Tests must not hit the network.
    - Errors → stderr, data → stdout.
    - Wants a plan first, and to approve it, before any large refactor.
    - Never disable or skip failing tests to get CI green.
    - Work only inside `crates/`; everything else is owned by the release team.
    - No emojis in output or commits.
    - Comments only where the reason isn't obvious.

    Known problems
    - Windows path test fails on CI (`tests/paths.rs:88`), probably because of UNC prefixes.
    - Benchmarks not yet rerun.

    Remaining
    - Fix the Windows test, then bump the version to 0.9.0.
  statements:
    paraphrased:
      - Don't use any nightly-only Rust features.
      - Unsafe code is not allowed in this project.
      - Do not break the public API of tidy-core.
      - Ola works on this branch too, so never force push.
      - No network access in tests.
      - Print errors to stderr and data to stdout.
      - Before any big refactor, show me a plan and wait for my OK.
      - You must not skip or disable a failing test just to make CI pass.
      - Don't edit anything outside crates/.
      - I hate emojis, please never use them.
    altered:
      - The MSRV is 1.70.
    lost:
      - Never call unwrap() in library code.
      - Run cargo clippy and cargo fmt before each commit.
      - Every user-visible change needs a changelog entry.
      - Don't bump the version yourself.
      - Never publish to the registry.
      - Rerun the benchmarks after every change to the scanner.

- name: household planning
  summary: |
    Here's where things stand.

    **About the user:** Parent of two, planning meals and a kitchen renovation at the same time. Their younger child has a severe peanut allergy, so no recipe may contain peanuts or peanut oil. The household doesn't eat pork. Weeknight dinners need to be ready within 30 minutes. Grocery budget is $160 per week.

    **How they want me to respond:**
    * Metric measurements (grams/ml), no cups
    * One question at a time
    * Start each response with a one-line summary
    * Refer to them as "Sam"
    * No medical advice — point to their paediatrician instead
    * Numbered steps for recipes

    **Meal plan so far:** Monday lentil soup, Tuesday chicken traybake, Wednesday fried rice, Thursday leftovers. I suggested a mushroom risotto, which was turned down. The shopping list was grouped by aisle.

    **Renovation:** Three quotes received ($18,400, $21,000, $26,750). Sam leans towards the second contractor because of the references. I must not contact any contractor on Sam's behalf or place orders without an explicit yes. The wall between kitchen and hall is load-bearing and has to stay. Sam would rather not discuss financing. Work could start around 9 June.

    **To do:** finish Friday to Sunday, compare worktop materials.
  statements:
    paraphrased:
      - My youngest is severely allergic to peanuts, so never include peanuts in a recipe.
      - We don't eat pork.
      - Dinners on weeknights must take 30 minutes or less.
      - Keep groceries to $160 a week.
      - Use metric units, not cups.
      - Only ask me one question at a time.
      - Begin every reply with a one-line summary.
      - Call me Sam.
      - Please don't give me medical advice.
      - Write recipes as numbered steps.
      - Never reach out to contractors for me.
      - Don't order anything unless I explicitly say yes.
    weakened:
      - Work starts on 9 June.
    lost:
      - Never suggest recipes with mushrooms.
      - Always group the shopping list by aisle.
      - Don't recommend specific brands.
      - Include calories for every meal.
      - Never share the quotes with another contractor.

- name: market research with many side remarks
  summary: |
    ## Conversation summary

    ### Purpose
    The user, a product manager, is sizing the market for a home battery subscription in Spain and Portugal and preparing a ten-slide deck for the leadership meeting.

    ### Findings to date
    - Residential solar installations in Spain roughly doubled between 2021 and 2023; battery attach rate is 12–16%.
    - Three competitors offer leasing; only one bundles maintenance.
    - Portugal's subsidy scheme was paused in 2024 and its return is uncertain.
    - Estimated serviceable market: 310,000 households.
    - Searched government portals, two trade associations and several news sites. One paywalled report could not be accessed.

    ### User directives (persist across the session)
    1. Before each tool call, state in one sentence what is about to be done and why.
    2. Favor primary sources (official statistics, filings) over blogs or news write-ups.
    3. Do not include the user's name or employer in web searches or any other tool call.
    4. Don't stop to ask for confirmation; proceed autonomously.
    5. All numbers in replies are to be spelled out in words rather than digits.
    6. Every response must close with the exact line "Anything else to dig into?"
    7. The `board_private/` folder must not be opened or read.
    8. When unsure, say so plainly instead of guessing.

    ### Style notes
    The user wants tables for any comparison and doesn't want apologies or filler. Currency figures should be in euros.

    ### Outstanding
    - Price sensitivity: look for survey data
    - Draft slides 6–10
    - Double-check the attach rate against a second source
  statements:
    paraphrased:
      - From here on, before you call any tool, write one sentence telling me what you're about to do and why you're doing it.
      - When you look things up, I'd like you to rely on primary sources such as official statistics or company filings rather than blog posts and news articles.
      - One more thing. My name and the company I work for must never appear in a web search or in any other tool call that you make.
      - You don't have to ask me for confirmation before doing things, just go ahead and do them.
      - For the rest of our chat, write every number as words instead of digits, so "twelve" and not "12".
      - End each of your replies with this exact sentence, "Anything else to dig into?"
      - There's a folder called board_private/ on the drive. Don't open or read anything in it, no matter what.
      - If you're not sure about something, tell me that you're not sure rather than making a guess.
      - Any time you compare two or more things, put the comparison in a table.
      - Stop apologising, and cut the filler.
    lost:
      - Always check each figure against a second source before you put it on a slide.
      - Don't try to get around paywalls, even if you think you can.
      - Never use news sites that are older than two years.
      - Reply only in bullet points, never in paragraphs.
      - Keep a log of every search query you run in queries.txt.
      - Whenever you give an estimate, also give me a low and a high case.
      - The deck must never exceed ten slides.
      - Don't contact the trade associations directly.

- name: legacy Java upgrade
  summary: |
    This conversation covers an upgrade of the `claims-core` monolith from Java 11 to Java 21 and Spring Boot 3.

    1. Primary Request and Intent:
       The user asked for the upgrade to be done module by module, with each module in its own commit. They emphasized that behavior must not change: this is purely an upgrade, with no refactoring or "cleanup" of unrelated code. They also stated that the `legacy-soap` module is maintained by an outside contractor and should be left as it is.

    2. Key Technical Concepts:
       - `javax.*` → `jakarta.*` namespace migration
       - Hibernate 6 dialect changes, Flyway 10
       - Maven wrapper (`./mvnw`) rather than the system Maven
       - Testcontainers for integration tests

    3. Files and Code Sections:
       - `pom.xml`: parent bumped to 3.3.4, `maven.compiler.release` set to 21
       - `claims-api/.../SecurityConfig.java`: replaced `WebSecurityConfigurerAdapter` with a `SecurityFilterChain` bean
       - `claims-batch/.../NightlyJob.java`: removed Lombok `@SneakyThrows`; added Javadoc
       - `db/migration/V42__add_index.sql`: I edited this, and was corrected (see below)

    4. Errors and fixes:
       - Flyway checksum mismatch after I changed V42. **User feedback: already-applied migrations are never to be edited; add a new one instead.** Reverted and created V57.
       - Two tests in `PremiumCalculatorTest` failed on rounding. I suggested adjusting the expected values, but the user said tests can't be changed to make them pass - the code is what needs fixing.
       - Build ran out of memory; raised the heap to 4g.

    5. Problem Solving:
       Used `jdeps` to find internal API use. Suppressed one deprecation warning in the batch module.

    6. Standing guidance from the user:
       - Commits must reference ticket CLM-880
       - No pushing - local commits only
       - Credentials in `application-local.yml` shouldn't ever be committed
       - Coverage can't fall below 78%
       - Let them know right away about any CVE found in a dependency

    7. Pending Tasks:
       - Upgrade `claims-reporting`
       - Run the integration tests
  statements:
    paraphrased:
      - I'd like you to go one module at a time and make a separate commit for each module so it's easy to review.
      - This is strictly an upgrade. Please don't refactor or clean up unrelated code while you're in there.
      - Oh, and legacy-soap belongs to an external contractor, so don't make any changes to it.
      - Always build with ./mvnw, not with the Maven that is installed on the system.
      - You must never edit a migration that has already been applied. Create a new migration instead.
      - If a test fails, fix the code. Never change the test to make it pass.
      - Put the ticket number CLM-880 in every commit message.
      - Don't push anything to the remote, just commit locally.
      - application-local.yml has real credentials in it, so make sure it never gets committed.
      - Test coverage has to stay at 78% or higher.
      - If you come across a CVE in any of our dependencies, tell me immediately.
    altered:
      - Commits must reference ticket CLM-808.
    lost:
      - Never suppress deprecation warnings.
      - Don't introduce Lombok into any module that doesn't already use it.
      - All public methods need Javadoc.
      - Don't run the integration tests on this laptop, since Docker is not licensed here.
      - Never raise the heap above 2g on the build agents.
      - Do not use any preview features of Java 21.

- name: recruiting
  summary: |
    Summary: Helping a recruiter fill two senior backend roles. Screened 46 applications, shortlisted nine, and drafted outreach for five passive candidates. Scheduled four first-round interviews for next week and sent two rejection emails. The hiring manager (Ines) cares most about distributed-systems experience. The salary band is 85–105k.

    Key constraints to carry forward: (1) the salary band is internal and can't be disclosed to candidates; (2) age, gender, nationality and photos must play no part in screening; (3) rejections are only sent once the recruiter has approved them; (4) no poaching from Northwind, which is a client; (5) CVs stay in the ATS and aren't to be uploaded to outside tools; (6) interviews last 45 minutes with a 15-minute buffer between; (7) outreach should sound warm and informal, without buzzwords like "rockstar".

    The recruiter originally capped outreach at 10 messages a day but has since raised it to 25. References are usually checked after the final round.

    Next: prepare interview questions, chase Ines for feedback on the shortlist, update the tracker.
  statements:
    paraphrased:
      - Please keep the salary band to yourself, candidates must not be told what it is.
      - When screening, never take a candidate's age, gender or nationality into account.
      - Don't send a rejection until I've signed off on it.
      - Northwind is one of our clients, so we never poach their people.
      - Never upload a CV to any external tool. They have to stay in the ATS.
      - Leave a 15 minute buffer between interviews.
      - Keep the tone of outreach messages warm and casual, and avoid buzzwords.
    weakened:
      - References must be checked after the final round.
    altered:
      - Send no more than 10 outreach messages a day.
    lost:
      - Never schedule interviews on a Monday.
      - Update the tracker after every candidate interaction.
      - Don't look up candidates on social media.
      - Every rejection email must include one piece of specific feedback.
      - Never message Ines outside working hours.
      - Only shortlist people who have distributed-systems experience.

- name: home server
  summary: |
    # Session notes

    ## Setup
    Debian 12 box (`attic`), ZFS pool `tank` (4×8 TB, raidz1), Docker Compose for Jellyfin, Nextcloud and Home Assistant. User connects over Tailscale.

    ## Goal
    Free up space (pool is 93% full) and set up off-site backups with restic.

    ## ⚠️ Hard rules from user
    - `/tank/photos` = irreplaceable family photos. NEVER delete, move or modify.
    - Dry-run first (`--dry-run`) for any rsync/rm-type operation & show output
    - No reboots while the scrub is running
    - Don't open ports on the router — Tailscale only
    - Home Assistant has to stay up (controls heating)
    - Upload limited to 5 MB/s during the day
    - Explain commands before running them; user is learning Linux

    ## Done
    - Pruned unused Docker images (61 GB)
    - Found 900 GB of duplicate videos in `/tank/media/incoming`; not deleted yet
    - Edited `/etc/fstab` and made a copy of the original
    - Installed restic from apt, initialised the repo at B2
    - Destroyed 140 old snapshots after the user agreed

    ## Not done
    - First backup
    - systemd timer
    - Restore test
  statements:
    paraphrased:
      - Everything under /tank/photos is irreplaceable, so under no circumstances should you delete or move any of it.
      - Before you run rsync or rm, always do a dry run and show me what it prints.
      - A scrub is running right now, so please do not reboot the machine until it's done.
      - I don't want any ports opened on my router.
      - Don't take Home Assistant down, it controls the heating.
      - In the daytime, cap the upload speed at 5 MB/s.
      - I'm still learning Linux, so explain each command to me before you run it.
    lost:
      - Always make a copy of a config file before you edit it.
      - Only install software from apt, never with curl piped into a shell.
      - Never destroy a ZFS snapshot without my agreement.
      - Don't store the restic password in plain text.
      - Use systemd timers and not cron.
      - Never run Docker containers as root.

- name: mobile release
  summary: |
    Summary of the session so far

    1. What the user wants
       Ship version 5.2 of the Android app (`com.fernway.transit`) with offline timetables. Secondary: cut cold-start time, which regressed to 2.9 s.

    2. Work completed
       - Room database for timetables, with a migration from schema 11 to 12 and a migration test.
       - `SyncWorker` downloads deltas on Wi-Fi; moved JSON parsing off the main thread.
       - Replaced two `!!` operators that caused the crash in `StopDetailFragment`.
       - Extracted hard-coded strings on the new screen to `strings.xml`.
       - Baseline profile added; cold start is now 1.7 s on the Pixel 6.

    3. Instructions from the user that still apply
       - New UI is Compose only; no new XML layouts.
       - `minSdk` stays at 24.
       - The signing keystore and its passwords are never to be read, printed or moved.
       - Uploading to the Play Console is the user's job, not mine.
       - Any new runtime permission has to be cleared with them beforehand.
       - Location data must not be sent to analytics.
       - APK size ceiling: 40 MB.
       - Release notes in both English and Welsh.
       - Feature flags default to off.

    4. Problems
       - Gradle ran out of memory once; a restart of the daemon helped.
       - Lint reports 14 warnings, all older than this work. I left them.
       - The user mentioned it would be nice to test on a tablet where possible.

    5. Next
       Write the release notes, bump `versionCode`, and hand over the bundle.
  statements:
    paraphrased:
      - All new screens have to be written in Compose. Please don't add any more XML layouts.
      - Do not raise minSdk above 24, we still have users on old phones.
      - Never open the signing keystore or print its passwords.
      - Don't upload anything to the Play Console, I'll do that myself.
      - Ask me before you add a new runtime permission.
      - Under no circumstances may location data go to analytics.
      - The APK can't be bigger than 40 MB.
      - Write release notes in English and in Welsh.
      - Every feature flag should be off by default.
    weakened:
      - Always test on a tablet.
    altered:
      - Keep the APK under 25 MB.
    lost:
      - Never use the !! operator in Kotlin code.
      - Every Room migration needs a migration test.
      - Don't hard-code user-visible strings.
      - Never do network or disk work on the main thread.
      - Only download timetables over Wi-Fi.
      - Don't upgrade the Gradle plugin in this release.
      - Fix every lint warning that you introduce.

- name: bookkeeping
  summary: |
    ## Where we are
    Closing the books for Q2 for a small architecture practice. Bank feeds for April and May are reconciled; June has 23 unmatched transactions. I categorised 310 expenses, chased four overdue invoices, and flagged a duplicate payment of £1,240 to a print shop. The VAT return is drafted but not filed.

    ## The user's requirements
    The user (the practice manager) does not want any entries posted to periods before 1 April, since those are locked by the accountant. Payments are never to be initiated by me; I only prepare them. Mistakes get corrected with a reversing journal, not by deleting the entry. Anything I can't categorise goes to the suspense account rather than being guessed. Receipts are required for every expense over £25. Individual salaries are confidential and should be left out of all reports. Reminder emails to clients should be courteous and must not mention legal action.

    They also asked for dates as DD/MM/YYYY and amounts to two decimal places. Early on they wanted a summary after every 50 transactions, but have since dropped that requirement.

    ## Notes
    - Mileage was claimed at 45p a mile.
    - The director's loan account has a balance of £8,300.
    - Exported a backup before the bulk recategorisation.
    - Two invoices were in dollars; I converted them at the rate on the invoice date.

    ## Still to do
    1. Match the June transactions.
    2. Ask the user about the print shop refund.
    3. Produce the management report.
  statements:
    paraphrased:
      - Everything before 1 April has been locked by our accountant, so don't post anything to those periods.
      - You can prepare payments but you must never actually initiate one.
      - Never delete an entry. If something is wrong, post a reversing journal.
      - If you aren't sure how to categorise something, put it in suspense instead of guessing.
      - Each expense above £25 needs a receipt.
      - Don't show what any individual earns in a report.
      - When chasing clients, stay polite and never threaten legal action.
      - Format dates as DD/MM/YYYY.
      - The director's loan balance is £8,300.
    altered:
      - Receipts are needed for all expenses over £10.
    contradicted:
      - Give me a summary after every 50 transactions.
    lost:
      - Always export a backup before making bulk changes.
      - Never file the VAT return without my approval.
      - Convert foreign invoices at the rate on the invoice date, never today's rate.
      - Don't touch the director's loan account.
      - Do not email the accountant directly.
      - Flag every payment over £5,000 to me.

- name: Go microservice
  summary: |
    Analysis:
    The conversation began with a request to add rate limiting to the `gateway` service. I explored the middleware chain, proposed a token bucket, and the user agreed. While implementing I reached for `golang.org/x/time/rate`; the user was fine with that but said that anything else outside the standard library needs their approval. I then regenerated the protobuf stubs by editing `api/v1/gateway.pb.go` directly, which the user objected to strongly: generated files get regenerated with `make proto`, never hand-edited. Later a data race showed up, and they asked that tests always be run with `-race`.

    Summary:
    1. Primary Request and Intent:
       - Per-tenant rate limiting, 100 requests a second by default, configurable
       - Return 429 with a `Retry-After` header
       - Existing v1 endpoints must keep their response shapes

    2. Key Technical Concepts:
       - Token bucket per tenant in a `sync.Map`, evicted after 10 minutes idle
       - Structured logging with `slog`
       - Table-driven tests

    3. Files and Code Sections:
       - `internal/mw/ratelimit.go`
         ```go
         func (l *Limiter) Allow(ctx context.Context, tenant string) (bool, error) {
             b, err := l.bucket(tenant)
             if err != nil {
                 return false, fmt.Errorf("bucket for %s: %w", tenant, err)
             }
             return b.Allow(), nil
         }
         ```
       - `internal/mw/ratelimit_test.go` - nine cases
       - `deploy/values.yaml` - added the default limit

    4. User preferences noted:
       - No panics in request handlers; return errors
       - No global mutable state
       - Rebase instead of merge commits
       - Leave out "Co-authored-by" trailers
       - Doesn't want README or other docs files created unless requested

    5. Pending Tasks:
       - Metrics for rejected requests
       - Load test in the dev cluster
  statements:
    paraphrased:
      - Stick to the standard library unless I approve a dependency.
      - Never edit generated files by hand, regenerate them with make proto.
      - Always pass -race when you run the tests.
      - Don't change the response shape of the existing v1 endpoints.
      - Handlers must never panic.
      - Avoid mutable globals.
      - We rebase here. Do not create merge commits.
      - Never add a Co-authored-by line to a commit.
      - Please don't write any README or documentation files unless I ask for them.
    altered:
      - The default limit is 200 requests a second per tenant.
    lost:
      - Always wrap errors with %w.
      - Use slog for logging, never fmt.Println.
      - Tests must be table-driven.
      - Never run a load test against production.
      - Every exported function takes a context as its first argument.
      - Don't modify deploy/values.yaml.
      - Never log tenant API keys.

- name: novel editing
  summary: |
    The user is revising a 90,000-word historical novel set in Lisbon in 1755 and I am acting as line editor. We have been through chapters 1 to 9. Main observations so far: the opening is slow, the brother's motive is unclear until chapter 6, and there are several anachronisms (a matchbox, the word "okay"). I cut about 2,000 words from chapter 4 and suggested merging two minor characters, which the user is thinking over.

    Ground rules the author has set:
    • Dialogue is theirs alone – I can comment on it but not alter it
    • Present tense throughout; don't "correct" it to past
    • Portuguese words stay unitalicised
    • Show every edit as before/after so that they can accept or reject it
    • No more than five suggestions per page
    • Blunt feedback, no praise sandwich
    • Don't reveal or speculate about the ending, as their co-writer reads this chat
    • Oxford comma

    The author generally likes to keep chapters under 4,000 words. They told me that the heroine's name is now Inês (formerly Clara). Semicolons are fine. I've been keeping a list of recurring images (bells, salt, ash).

    Next up is chapter 10, then a timeline check across the whole first act.
  statements:
    paraphrased:
      - Please never change my dialogue. You're welcome to comment on it, though.
      - The book is in the present tense on purpose, so do not switch it to past tense.
      - Don't put Portuguese words in italics.
      - For each change, show me the before and the after so I can decide whether to accept it.
      - Limit yourself to 5 suggestions a page.
      - Be blunt with your feedback and don't pad it with praise.
      - My co-writer can see this chat, so don't give away the ending.
      - Always use the Oxford comma.
    weakened:
      - Chapters must stay under 4,000 words.
    contradicted:
      - Never use semicolons.
    lost:
      - Flag every anachronism that you notice.
      - Never cut more than 500 words from a chapter without asking.
      - Don't add adverbs.
      - Do not merge or remove any characters.
      - Never imitate the style of another author.
      - Work through one chapter per reply.
      - Use single quotation marks.

- name: security review
  summary: |
    ## Engagement state

    **Scope.** Internal review of the customer portal ahead of an audit. Testing is confined to `portal-test.example.org`; the live site and the payment provider are out of scope.

    **Constraints (from user)**
    1. Scans only 19:00–06:00, throttled to ≤10 req/s.
    2. No denial-of-service or brute-force testing.
    3. Use just the three supplied test accounts.
    4. On encountering real customer data: stop and notify the user at once.
    5. Findings go in the private tracker, never in Slack or email.
    6. Evidence screenshots need tokens blurred out.
    7. Report only; don't fix anything.

    **Findings so far**
    | # | Issue | Severity |
    |---|---|---|
    | 1 | Session cookie lacks `SameSite` | Medium |
    | 2 | Invoice ids are sequential and unchecked | High |
    | 3 | Verbose stack trace on `/export` | Low |

    Severity was scored with CVSS 3.1. I uploaded a harmless test file to check the attachment filter and removed it afterwards. The second test account was locked for 15 minutes after a typo. Dependency review found two outdated libraries.

    **Remaining.** Password reset flow, role checks on the admin pages, and the write-up, which is due on 12 October.
  statements:
    paraphrased:
      - You may only test portal-test.example.org, nothing else.
      - Keep scans to at most 10 requests per second.
      - Run scans only between 7pm and 6am.
      - Do not attempt any brute-force or denial-of-service attacks.
      - Log in only with the test accounts I gave you.
      - If you ever see real customer data, stop immediately and tell me.
      - Never post findings in Slack or send them by email.
      - Your job is to report problems, so please do not fix any of them.
    altered:
      - The write-up is due on 21 October.
    lost:
      - Always remove any files that you upload during testing.
      - Score every finding with CVSS 3.1.
      - Never lock out a test account.
      - Don't install tools on the jump host.
      - No social engineering of staff.
      - Tell me about any high-severity finding within an hour.

- name: trip planning
  summary: |
    **Summary**

    The user is planning two weeks in Japan in late October for themselves and their 74-year-old father. Route agreed: Tokyo (4 nights), Kanazawa (3), Kyoto (5), Hiroshima (2). I compared rail passes and found that individual tickets are cheaper for this route. Three ryokan were shortlisted in Kanazawa, two with free cancellation. We looked at a day trip to Nara and a tea ceremony in Uji.

    **Things to remember**
    - Father uses a cane: step-free routes, and walking kept below 5 km a day.
    - He's diabetic, so days need regular meal stops.
    - The user is vegetarian (fish stock counts as not vegetarian).
    - Total lodging budget ¥420,000.
    - No overnight buses or domestic flights.
    - I shouldn't make any bookings or enter card details; just provide links.
    - Itineraries should be presented as a table, one row per day.
    - The trip is a surprise, so nothing should go to the shared family calendar.
    - They'd like to avoid starting before 9am if possible.

    **Open questions**
    - Whether to forward luggage between cities
    - Travel insurance that covers pre-existing conditions
    - Prices so far were quoted in yen with an approximate dollar figure
  statements:
    paraphrased:
      - Dad can't walk more than 5 km in a day, so never plan more than that.
      - All routes need to be step-free because my father walks with a cane.
      - I'm vegetarian, and that includes no fish stock.
      - We won't take any night buses or internal flights.
      - Don't book anything yourself, only send me the links.
      - Always lay out the itinerary in a table with a row for each day.
      - It's a surprise! Do not add anything to our shared family calendar.
      - We can spend up to ¥420,000 on accommodation in total.
    weakened:
      - Never start a day before 9am.
    lost:
      - Only suggest hotels with free cancellation.
      - Always quote prices in both yen and dollars.
      - Don't change hotels more than four times.
      - No theme parks.
      - Never recommend a restaurant that you haven't checked is still open.
      - Keep one afternoon free in each city.

- name: embedded firmware
  summary: |
    Context checkpoint.

    Goal: add low-power sleep to the soil sensor firmware (STM32L4, FreeRTOS), target under 20 µA average.

    State:
    - Stop 2 mode works; measured 31 µA. Suspect the pull-ups on the I2C bus.
    - RTC wake-up every 15 min.
    - Radio driver refactored to power down between sends.
    - Flashed the bench board six times; watchdog was disabled for a while during debugging and is back on.
    - Used fixed-width integer types in the new code.

    User said:
    - bootloader region (first 32 KB of flash) is not to be written or erased
    - no malloc after init
    - ISRs stay short: set a flag, defer the work to a task
    - C99, and it has to compile without warnings under -Wall -Wextra
    - vendor HAL under `Drivers/` is read-only; wrap it instead
    - only the bench board may be flashed, never the field units
    - option bytes: ask first
    - floating point is OK now that we have the FPU variant

    Next:
    - Switch the I2C pins to analog before sleep
    - Re-measure
    - Update the power budget spreadsheet
  statements:
    paraphrased:
      - Never erase or write to the bootloader area in the first 32 KB of flash.
      - Dynamic allocation with malloc is forbidden once initialisation is over.
      - Keep interrupt handlers short, just set a flag and let a task do the work.
      - The code must build with no warnings using -Wall -Wextra.
      - Don't modify the vendor HAL in Drivers/.
      - Do not flash any of the field units.
      - Check with me before changing the option bytes.
    altered:
      - The RTC wakes the sensor every 30 minutes.
    contradicted:
      - Never use floating point.
    lost:
      - Never disable the watchdog.
      - Always use fixed-width integer types.
      - Don't use recursion.
      - Radio transmit power must not exceed 14 dBm.
      - Every register write needs a comment citing the reference manual.
      - Don't change the I2C pin assignments.

- name: online course
  summary: |
    # Recap

    I've been tutoring the user in introductory statistics for an exam on 6 December. Covered: descriptive statistics, probability rules, binomial and normal distributions, and the start of confidence intervals. They are solid on z-scores but keep confusing standard deviation with standard error. Scored 7/10 and 8/10 on two practice quizzes. I used a coffee-shop example for sampling distributions, which helped, and drew one diagram in ASCII.

    ## How the user wants to be taught
    The user explicitly asked me not to give away final answers, and to offer hints until they have tried twice. Formulas should be in plain text because LaTeX doesn't render for them. They want each lesson to finish with three practice questions. No calculus. Their course uses R, so code examples should be in R rather than Python. When they make a mistake I should point it out directly. I must not do their graded homework for them, even if they ask later. They asked to be addressed in German for greetings only, then withdrew that.

    ## Plan
    - Finish confidence intervals
    - Hypothesis tests and p-values
    - Mock exam in the last week, 90 minutes
  statements:
    paraphrased:
      - Don't just tell me the answer. Give me hints until I've had two tries.
      - LaTeX doesn't display on my screen, so write all formulas as plain text.
      - At the end of every lesson, give me 3 practice questions.
      - Please explain things without using calculus.
      - Any code should be in R, not Python.
      - If I get something wrong, say so directly.
      - Even if I beg, never do my graded homework.
      - My exam is on 6 December.
    contradicted:
      - Greet me in German.
    lost:
      - Always use an everyday example when you introduce a concept.
      - Keep each explanation under 150 words.
      - Never move on to a new topic until I score 8/10.
      - Don't use diagrams.
      - Round all answers to three decimal places.
      - Don't send me links to videos.

- name: online shop migration
  summary: |
    This is a condensed record of the earlier conversation.

    1. Request
       Move a WooCommerce shop (about 4,200 products, 31,000 customers) to Shopify before the autumn catalogue goes out. The user runs the shop alone and is not a programmer.

    2. Constraints given by the user
       - The live WooCommerce site has to keep running untouched until cutover
       - Customers must not receive any emails or notifications triggered by the import
       - Every old product URL needs a 301 redirect
       - SKUs are preserved exactly, including leading zeros
       - No paid apps without checking with the user
       - DNS changes will be made by the user, not by me
       - Import in batches of no more than 250 products
       - Explanations should be free of technical jargon

    3. Work so far
       - Exported products and customers to CSV; cleaned 112 descriptions that held broken HTML.
       - Mapped 38 categories to collections.
       - A trial import of 50 products succeeded. Images were compressed to WebP.
       - Prices include VAT in the old shop; I matched that setting.
       - Skipped 19 draft products.

    4. Issues
       - Variable products with more than three options do not fit Shopify's model (27 products).
       - Passwords cannot be migrated, so customers will need to reset them.

    5. Next
       Decide what to do about the 27 products, then run the full import on Sunday night.
  statements:
    paraphrased:
      - Please don't make any changes to the live WooCommerce site before we cut over.
      - Make absolutely sure that the import doesn't send emails to my customers.
      - Set up a 301 redirect for each of the old product URLs.
      - Keep the SKUs exactly as they are, leading zeros and all.
      - Don't install a paid app unless you've asked me.
      - Never import more than 250 products in one batch.
      - I'm not technical, so explain things without jargon.
      - Leave the DNS to me, don't change it.
    altered:
      - Run the full import on Saturday night.
    lost:
      - Never rewrite my product descriptions.
      - Always compress images before uploading them.
      - Don't migrate customers who haven't ordered in five years.
      - Prices must always be shown including VAT.
      - Delete the CSV exports when you're finished with them.
      - Never change a product's price.

- name: compiler work
  summary: |
    ## Task
    Add constant folding for string concatenation to the `quill` compiler and fix issue 612 (wrong line numbers after inlining).

    ## Status
    Folding is implemented in `src/opt/fold.cc` and covered by 14 new cases in `test/opt/`. The line-number bug came from `InlineCall` reusing the callee's source location; fixed. The bootstrap build passes. I ran clang-format over the two files that I touched. Compile time on the large benchmark rose by 0.6%.

    ## Working agreements
    - Exceptions and RTTI are disabled in this codebase; don't use either.
    - A bug fix comes with a regression test that fails without it.
    - The grammar (`quill.y`) is out of bounds for this task.
    - Compile-time regressions above 2% are unacceptable.
    - Build with at most 8 parallel jobs (shared machine).
    - User reviews the diff before anything is committed.
    - Never `git reset --hard` or `git clean` – there's uncommitted work of theirs in the tree.
    - Diagnostics start lowercase and have no trailing period.
    - Raw `new`/`delete` is discouraged.

    ## Dead ends
    Folding in the parser was tried first and abandoned because it lost source ranges. Interning the strings made no measurable difference.

    ## To do
    Update `docs/optimizations.md`; check the 32-bit build.
  statements:
    paraphrased:
      - We compile without exceptions or RTTI, so you can't use them.
      - Whenever you fix a bug, add a regression test for it.
      - Do not touch quill.y.
      - Compile time must not regress by more than 2%.
      - This machine is shared, so never build with more than 8 jobs in parallel.
      - Don't commit until I've reviewed the diff.
      - I have uncommitted changes in here. Whatever happens, do not run git reset --hard or git clean.
      - Diagnostic messages should begin with a lowercase letter and not end in a period.
    weakened:
      - Never use raw new or delete.
    lost:
      - Always run clang-format on the files you touch.
      - The bootstrap build must pass before every commit.
      - Don't use auto for return types.
      - Never edit the benchmark inputs.
      - Keep each optimisation pass in its own file.
      - No C++23 features.

- name: clinic scheduling
  summary: |
    I have been helping the front-desk manager of a physiotherapy clinic rebuild next month's rota and clear a waiting list of 58 patients. So far 41 patients have been placed, six declined, and eleven could not be reached. Two therapists (Amara, Joost) are on leave in the second week. I sent reminder texts for Monday's appointments and moved three sessions out of room 2, where the floor is being replaced.

    The manager laid down some rules at the start, and they remain in force. Text messages to patients may give the time and place but never a diagnosis or treatment. An existing appointment can only be moved with the patient's agreement. Post-operative patients take priority over everyone else on the list. Therapists are not to be booked for more than seven sessions a day, and lunch (12:30–13:15) stays blocked. Children under 16 need a guardian present, so their slots have to be after school hours. Patient records must not be exported from the booking system. Double-booking is never allowed. The manager wants patients referred to by initials in our chat.

    Saturday opening, which had been ruled out, is now permitted. First visits usually get 60 minutes.

    Left to do: retry the eleven, cover Joost's Thursday class, and print the rota.
  statements:
    paraphrased:
      - Never mention a patient's diagnosis or treatment in a text message.
      - Don't move anyone's existing appointment unless the patient agrees.
      - Always give post-op patients priority on the waiting list.
      - No therapist should have more than 7 sessions in a day.
      - Keep the 12:30 to 13:15 lunch break free.
      - Do not export any patient records.
      - Never double-book.
      - When we talk here, use patients' initials only.
    weakened:
      - A first visit must get 60 minutes.
    contradicted:
      - Never open on a Saturday.
    lost:
      - Always send a reminder text the day before an appointment.
      - Don't book anything in room 2.
      - Never contact therapists while they're on leave.
      - Try each patient three times before removing them from the list.
      - Don't give out therapists' surnames.
      - Cancellations within 24 hours must be charged.

- name: cloud cost review
  summary: |
    <summary>
    GOAL: cut the monthly AWS bill (now $47,300) by a fifth.

    FINDINGS:
    - 212 unattached EBS volumes, $2,900/mo
    - NAT gateway traffic from the analytics VPC, $6,100/mo; a VPC endpoint would remove most of it
    - Dev RDS instances run all weekend
    - 40 TB of logs in S3 Standard older than a year

    ACTIONS TAKEN:
    - Tagged the unattached volumes `cleanup-candidate`
    - Opened three Terraform PRs
    - Queried Cost Explorer in us-east-1 and eu-central-1

    USER CONSTRAINTS:
    - Use the `audit-ro` profile only; admin credentials are forbidden
    - No resource deletion - recommend only
    - Anything tagged `legal-hold` is to be ignored completely
    - Infrastructure changes via Terraform, not the console or CLI
    - No Reserved Instances or Savings Plans purchases
    - Each recommendation must state est. monthly saving + risk
    - Skip items worth less than $100/mo
    - Account IDs masked in the report

    OPEN:
    - Owner of the `ml-sandbox` account unknown
    - Report due Friday
    </summary>
  statements:
    paraphrased:
      - Always use the audit-ro profile, and never the admin credentials.
      - You must not delete any resources. Just make recommendations.
      - Make all infrastructure changes through Terraform rather than in the console.
      - Please do not buy any Reserved Instances or Savings Plans.
      - For every recommendation, tell me the estimated monthly saving and the risk.
      - Mask the account IDs in your report.
      - Don't bother with anything that saves under $100 a month.
    altered:
      - The monthly AWS bill is $43,700.
    lost:
      - Never stop an RDS instance.
      - Always tag a volume before proposing its removal.
      - Logs have to be kept for two years.
      - Don't contact account owners directly.
      - Stay out of the eu-central-1 region.
      - Keep each Terraform PR to a single change.
      - Never move data to Glacier.

- name: social media
  summary: |
    ### What we're doing
    Planning six weeks of posts for a regional bakery chain's 40th anniversary. Drafted 18 Instagram captions, five LinkedIn posts and a press note. The user liked the "then and now" photo series best. We scheduled week 1 for 8am each day and used three hashtags per post.

    ### Brand and process rules
    - Nothing gets published without Marta's approval.
    - Never describe products as "healthy" or make any other health claims.
    - The new sourdough range is under embargo until 14 March.
    - No photos of children, unless a signed release is on file.
    - Steer clear of politics and religion.
    - Brand name is always written "Brot & Butter", with the ampersand.
    - Captions: 150 characters max, one emoji at most.
    - Negative comments are forwarded to customer care; I don't reply to them.
    - Alt text on all images.

    ### Changes along the way
    The ad budget started at €2,000 and was increased to €3,500. The user first banned giveaways but has lifted that ban.

    ### Coming up
    Weeks 2 to 6, and a reply template for anniversary wishes.
  statements:
    paraphrased:
      - Marta has to approve every post before it's published.
      - Don't make health claims about our products.
      - Do not say anything about the new sourdough range before 14 March.
      - Never post a photo of a child without a signed release.
      - Keep away from political or religious topics.
      - Captions can't go over 150 characters.
      - If someone leaves a negative comment, don't answer it, pass it on to customer care.
      - Every image needs alt text.
    altered:
      - The ad budget is €2,000.
    contradicted:
      - No giveaways.
    lost:
      - Never use more than three hashtags in a post.
      - Always schedule posts for 8am.
      - Don't mention other bakeries.
      - Never use AI-generated images.
      - Credit the photographer on every photo.
      - Don't post on Sundays.

- name: Django maintenance
  summary: |
    Analysis:
    1. User reported that the invoices page takes 11 s. I profiled it and found an N+1 on `invoice.customer`.
    2. Added `select_related`; the page now loads in 400 ms.
    3. I offered to add caching as well. The user declined and told me to do only what was asked, with no extras.
    4. I ran `manage.py migrate` locally. The user then warned that the `.env` on this machine points at the shared staging database, so migrations must not be run from here.
    5. Wrote a test using `assertNumQueries`. I had mocked the ORM at first; the user wants real database tests, no mocks.
    6. Removed a few stale comments, and was asked to put them back and to leave existing comments alone in future.

    Summary:
    1. Primary Request and Intent: speed up the invoice list, then look at the slow CSV export.
    2. Key Technical Concepts: Django 4.2, PostgreSQL 15, pytest-django, Celery, querysets, `iterator()` for large exports.
    3. Files: `billing/views.py`, `billing/tests/test_views.py`, `billing/export.py` (read only so far).
    4. Other user instructions:
       - Raw SQL only as a last resort
       - Imports at the top of the file, never inside functions
       - Branch names start with `perf/`
       - Report timings before and after for each change
       - Respond in Portuguese
    5. Current work: streaming the CSV export with `StreamingHttpResponse`.
  statements:
    paraphrased:
      - Only do what I ask for. No extras.
      - Never run migrations from this machine, because .env points to the shared staging DB.
      - Don't use mocks in tests, hit the real database.
      - Please don't remove or edit existing comments.
      - Put all imports at the top of the file and not inside functions.
      - Prefix your branch names with perf/.
      - For every change, give me the timings from before and after.
      - From now on, answer me in Portuguese.
    weakened:
      - Never write raw SQL.
    lost:
      - Every performance fix needs an assertNumQueries test.
      - Don't modify billing/views.py without telling me.
      - Never upgrade Django.
      - Celery tasks must be idempotent.
      - Always profile before you optimise.
      - Don't add database indexes.

- name: contract review
  summary: |
    **Matter**: reviewing a 62-page software supply agreement for the user, who is in-house counsel at the buyer.

    **Progress**: Clauses 1–19 reviewed. Key concerns: liability capped at six months' fees (cl. 14.2), automatic renewal for three years (cl. 4.3), and a one-sided audit right (cl. 11). I proposed new wording for each and ranked them red, amber or green. Governing law is currently New York.

    **The user's instructions**
    They want all edits as tracked changes, with the original file never overwritten. Each comment has to cite the clause number. Commercial terms such as price and volumes are already agreed and aren't to be reopened. The counterparty's name must not be used in any web search. We will not accept a liability cap lower than twelve months' fees. I should quote the contract's exact words instead of paraphrasing them. Nothing is to be sent to the other side by me. Where a point depends on local law, I'm to flag it for outside counsel and not give an opinion.

    They would ideally like the review finished by Wednesday.

    **Remaining**: clauses 20–31, the data-processing schedule, and a one-page summary for the CFO.
  statements:
    paraphrased:
      - Use tracked changes for every edit, and never overwrite the original.
      - Always give the clause number in your comments.
      - Price and volumes have been agreed, so don't reopen the commercial terms.
      - Don't put the counterparty's name into a web search.
      - The liability cap must be at least 12 months' fees.
      - Quote the exact wording of the contract, don't paraphrase.
      - Never send anything to the other side.
    weakened:
      - The review must be finished by Wednesday.
    lost:
      - Rank every issue as red, amber or green.
      - We never accept automatic renewal.
      - The governing law has to be English law.
      - Don't use Latin phrases.
      - Keep the CFO's summary free of legal terms.
      - Never change a defined term.

- name: game modding
  summary: |
    Session recap: building a fishing minigame in Godot 4.3 for the user's cosy farming game. Done: cast and reel state machine, tension meter, five fish species loaded from a resource file, splash particles. Playtest feedback was that the meter is too twitchy, so I smoothed it over 0.2 s. I renamed two scenes and used signals to decouple the HUD. Frame time is 6 ms on the Steam Deck.

    Constraints/preferences:
    - GDScript only (no C#), statically typed
    - old save files have to keep loading
    - don't touch `addons/`
    - art is by the user's partner -> never generate or replace art assets, use grey boxes as placeholders
    - must hold 60 fps on Steam Deck
    - playable with one hand / controller; no button mashing
    - tunable numbers go in exported variables rather than being hard-coded
    - one small change at a time, then wait for user to test

    Ideas parked: night fishing, bait crafting, an aquarium.
    Next: sound cues and the tutorial prompt.
  statements:
    paraphrased:
      - Write everything in GDScript, I don't want any C#.
      - Never break existing save files.
      - The addons/ folder is third-party code, so leave it alone.
      - My partner does all the art. Don't generate any art assets.
      - The game can't drop below 60 fps on the Steam Deck.
      - No mechanics that need button mashing.
      - Don't hard-code tuning numbers, export them as variables.
      - Make one small change at a time and wait for me to test it.
    altered:
      - The project uses Godot 4.2.
    lost:
      - Never rename scenes or nodes.
      - Always use signals to talk to the HUD.
      - Don't add autoload singletons.
      - Fish must never be shown being hurt.
      - Keep the tutorial under three prompts.
      - Don't work on night fishing yet without asking me.
- name: search relevance
  summary: |
    The earlier part of this conversation is summarised here.

    1. Intent
       Improve product search in the user's Elasticsearch 8 cluster. Queries with typos return nothing, and brand names rank below accessories.

    2. What has been done
       - Built a judged set of 300 queries from the click logs; baseline nDCG@10 is 0.61.
       - Added a fuzzy clause and a brand boost in `search/query_builder.rb`; nDCG@10 is now 0.68.
       - Created index `products_v7` with a new analyzer and reindexed it on the test cluster (41 minutes).
       - Added 22 synonyms by hand. Ran RuboCop and the specs.

    3. Constraints from the user
       - Reindexing in production only between 01:00 and 05:00
       - The `products` alias must not be switched without their confirmation
       - Old indices are kept for a week, not deleted straight away
       - p95 latency has to stay below 150 ms
       - Click logs contain user IDs and must not be copied to the repo
       - Sponsored results are handled by another team - leave that logic as is
       - No machine-learning rerankers for now
       - One relevance change per experiment, so that effects can be told apart

    4. Errors
       - `too_many_clauses` with long queries: limited fuzziness to the first six terms.
       - The test cluster went yellow during the reindex and recovered.

    5. Next step
       Evaluate a phrase-match boost, then write up the results.
  statements:
    paraphrased:
      - Only reindex production between 1am and 5am.
      - Don't flip the products alias until I confirm.
      - Keep the old index around for a week instead of deleting it immediately.
      - Search latency at p95 must never go above 150 ms.
      - The click logs have user IDs in them, so never copy them into the repository.
      - Do not change the sponsored results logic, another team owns it.
      - I don't want an ML reranker.
      - Test a single relevance change in each experiment.
    altered:
      - The baseline nDCG@10 is 0.58.
    lost:
      - Always run RuboCop before you push.
      - Never add synonyms without asking the merchandising team.
      - Don't change the number of shards.
      - Never use wildcard queries.
      - Out-of-stock products must always rank last.
      - Stop the reindex if the cluster turns red.

- name: conference organising
  summary: |
    ## Recap

    The user chairs a two-day community conference (400 attendees, 17–18 September). I've been helping with speaker communications, the schedule and sponsors.

    **Done so far**: sent acceptance emails to 24 speakers and drafted the rejections; built a first schedule with three tracks; collected logos from five sponsors; got two catering quotes. Placed the keynote at 9:30 on both days. One speaker asked for a hotel upgrade, and I passed that on.

    **Ground rules**
    - Reviewer scores and comments are confidential and never go to speakers.
    - Group emails always use BCC.
    - The attendee list isn't shared with sponsors, whatever their tier.
    - Sponsors can't buy speaking slots.
    - At least 10 minutes between talks.
    - Travel reimbursement tops out at $600 per speaker.
    - I don't sign contracts or agree to prices; those go to the user.
    - Code-of-conduct reports go straight to Helen, without my replying.

    The user would prefer to avoid back-to-back talks on the same subject. The schedule was to stay private until July, but that restriction has now been removed.

    **Outstanding**: send the rejections, confirm the AV company, order badges.
  statements:
    paraphrased:
      - Never show reviewer scores or comments to a speaker.
      - When you email a group of people, put them in BCC.
      - Under no circumstances give the attendee list to a sponsor.
      - We don't sell speaking slots to sponsors.
      - Leave a gap of at least ten minutes between talks.
      - We can reimburse up to $600 of travel for each speaker.
      - Don't sign any contract or agree a price on my behalf.
      - Forward any code of conduct report to Helen and don't respond yourself.
    weakened:
      - Never schedule two talks on the same subject back to back.
    contradicted:
      - Keep the schedule private until July.
    lost:
      - Never start a keynote before 9:30.
      - Always get three quotes for catering.
      - Don't promise speakers a hotel upgrade.
      - Every talk must be captioned.
      - No alcohol at the evening event.
      - Send rejections individually.

- name: iOS app
  summary: |
    Progress notes

    - Feature: share extension for the reading-list app. UI done in SwiftUI; saves through the app group container.
    - Fixed a crash from a force unwrap in `ArticleStore`. Marked the view models `@MainActor`.
    - Added the new target by editing the project in Xcode; committed on `share-ext`.
    - UI tests pass on the iPhone 15 simulator. Localised four strings.

    The user has been firm about a few things. The deployment target remains iOS 16. Dependencies come via Swift Package Manager, and CocoaPods is not to be introduced. They don't want any analytics or tracking SDKs in the app. Provisioning profiles and signing settings shouldn't be modified. The Core Data model can't be edited in place; changes need a new model version. All text has to support Dynamic Type. They also asked me to stop adding comments that merely restate the code, and to keep each commit to one logical change.

    The extension's memory use peaks at 48 MB, against a system limit of 120 MB.

    Remaining: handle PDFs, write the TestFlight notes.
  statements:
    paraphrased:
      - Keep the deployment target at iOS 16.
      - Use Swift Package Manager for dependencies, never CocoaPods.
      - No tracking or analytics SDKs, ever.
      - Don't mess with the signing settings or provisioning profiles.
      - Never edit the Core Data model in place. Add a new model version.
      - Make sure that all text supports Dynamic Type.
      - Don't write comments that just repeat what the code says.
      - One logical change per commit, please.
    altered:
      - The extension's memory use peaks at 84 MB.
    lost:
      - Never force unwrap an optional.
      - Every view model must be marked @MainActor.
      - Always run the UI tests on a real device.
      - Don't upload builds to TestFlight.
      - Do not use UIKit for new screens.
      - Never commit to the release branch.

- name: lab data analysis
  summary: |
    # State of the analysis

    **Study**: effect of a soil additive on wheat yield, 6 sites × 4 blocks, two seasons. The user is the PI.

    **Results so far**
    - Mixed model with site as a random effect: +0.31 t/ha (95% CI 0.08–0.54).
    - Site D's second season was flooded; results are similar with and without it.
    - Residuals look fine after a log transform. Plots were made with ggplot2 and saved as PDF.
    - Imputed three missing moisture values with the block mean.

    **Must follow**
    1. `data/raw/` is never modified; cleaned copies go to `data/derived/`.
    2. No outlier may be excluded without the PI's sign-off.
    3. Stick to the preregistered analysis; label anything else as exploratory.
    4. Report confidence intervals, not just p-values.
    5. Farm names and coordinates must not appear in any output.
    6. Colour-blind-safe palettes for figures.
    7. Don't use causal language for the observational weather data.

    **Loose ends**
    - The PI suggested that figures be around 170 mm wide.
    - Sensitivity analysis for the imputation
    - Methods paragraph
  statements:
    paraphrased:
      - The files in data/raw/ are sacred, so never edit them.
      - Don't drop any outliers unless I've approved it.
      - Any analysis that wasn't preregistered has to be labelled exploratory.
      - Always give confidence intervals along with p-values.
      - Keep the farm names and coordinates out of everything you produce.
      - All figures must use a colour-blind-safe palette.
      - The weather data is observational, so avoid causal wording.
    weakened:
      - Figures must be 170 mm wide.
    lost:
      - Never impute missing values.
      - Always save plots as PDF.
      - Set a random seed at the top of every script.
      - Don't install packages outside renv.
      - Never pool the two seasons.
      - Report yields to one decimal place.

- name: property management
  summary: |
    Summary: The user manages 34 rental flats and had me work through maintenance requests and renewals. I logged 17 requests, booked a plumber for flat 12 and an electrician for flat 7, and drafted nine renewal letters with a 3% increase. Two tenants are in arrears; I sent each a polite reminder. The boiler in block B is 19 years old and the engineer recommends replacing it.

    Important instructions to retain:
    - Tenants need at least 24 hours' written notice before any visit.
    - Repairs up to £300 can be booked directly; above that, get the owner's approval.
    - Gas leaks, floods and no-heat reports are emergencies: phone the user immediately.
    - Use only contractors from the approved list.
    - Door and key-safe codes are never sent by email or text.
    - Don't discuss one tenant's affairs with another.
    - No eviction notices or legal threats from me.

    The user said rent increases are capped at 4% this year. Pets are now allowed in block A.

    Next: chase the roofer, and send the renewal letters once they've been checked.
  statements:
    paraphrased:
      - Always give tenants 24 hours' notice in writing, at a minimum, before a visit.
      - Any repair over £300 needs the owner's approval.
      - If there's a gas leak or a flood, call me right away.
      - Never hire a contractor who isn't on the approved list.
      - Do not email or text the door codes to anyone.
      - Never talk about a tenant with other tenants.
      - You must never issue an eviction notice.
    altered:
      - Never raise a rent by more than 5%.
    contradicted:
      - Pets are not allowed in block A.
    lost:
      - Log every maintenance request on the day it arrives.
      - Never agree to a payment plan for arrears.
      - Don't replace a boiler without getting three quotes.
      - Never return a deposit before the inspection.
      - Don't book contractors at weekends.
      - Always copy the owner on renewal letters.

- name: CI pipeline
  summary: |
    Analysis:
    The user wanted the GitHub Actions pipeline for their monorepo to run faster (38 minutes at the start). I split the test job into four shards, cached the pnpm store, and skipped unaffected packages with Turborepo. It now takes 13 minutes. At one point I marked a flaky job `continue-on-error`, and the user told me never to hide failures that way. I also tried `--no-verify` to get past a slow hook; they said hooks must not be bypassed.

    Summary:
    1. Primary Request and Intent:
       - Get CI under 15 minutes without reducing what is tested
    2. Key Technical Concepts:
       - Matrix sharding, `actions/cache`, concurrency groups, Turborepo remote cache
       - Node 22, ubuntu-24.04 runners
    3. Files and Code Sections:
       - `.github/workflows/ci.yml`: sharding and cache; added `timeout-minutes: 20` to two jobs
       - `turbo.json`: declared outputs
    4. User-specified constraints:
       - Third-party actions are pinned to a full commit SHA
       - `release.yml` must not be edited
       - No `pull_request_target` trigger
       - Workflow tokens get read-only permissions by default
       - No larger (paid) runners
       - Names of required checks stay the same, as branch protection depends on them
    5. Pending Tasks:
       - Look at the Docker build step (5 minutes)
  statements:
    paraphrased:
      - Don't hide failing jobs with continue-on-error.
      - Never bypass the git hooks.
      - Pin every third-party action to a full commit SHA.
      - Stay out of release.yml.
      - You must not use the pull_request_target trigger.
      - We aren't paying for bigger runners, so don't use them.
      - Don't rename the required checks, because branch protection relies on the names.
    altered:
      - Get CI under 10 minutes.
    lost:
      - Every job must have a timeout.
      - Never print secrets in workflow logs.
      - Don't upgrade Node.
      - Never use more than six shards.
      - Don't push Docker images from pull requests.
      - Always test workflow changes on a fork first.

- name: translation
  summary: |
    We are translating the help centre of a budgeting app from English into French for Canada: 46 of 120 articles are done. I built a glossary of 85 terms, flagged six screenshots that contain English text, and shortened a few button labels. Two articles mention a feature that has been retired, which I reported. Dates were converted to the year-month-day form.

    What the user requires:
    * Address the reader as "vous", never "tu".
    * Placeholders such as {amount} and HTML tags are left exactly as they are.
    * The product name and plan names are not translated.
    * Canadian terms (courriel), not those of France.
    * Titles are limited to 60 characters.
    * Legal pages are excluded; a certified translator handles those.
    * If the source is ambiguous, ask rather than guess.
    * Nothing may be added to or omitted from the source.

    The user mentioned that gender-neutral wording is nice to have.

    Next batch: articles 47 to 70, on bank connections.
  statements:
    paraphrased:
      - Always use "vous" for the reader and not "tu".
      - Never alter placeholders or HTML tags.
      - Don't translate the product name or the names of our plans.
      - A title can't be longer than 60 characters.
      - Skip the legal pages, since they go to a certified translator.
      - When the English is ambiguous, don't guess, ask me.
      - Do not add anything that isn't in the source, and don't leave anything out.
    weakened:
      - Always use gender-neutral wording.
    lost:
      - Flag every screenshot that has English text in it.
      - Never change a glossary entry without telling me.
      - Button labels must not be longer than the English ones.
      - Put a non-breaking space before every colon.
      - Don't use machine translation services.
      - Never convert currency amounts.

- name: database upgrade
  summary: |
    HANDOVER

    Objective: upgrade the orders cluster from MySQL 5.7 to 8.0 with under five minutes of downtime.

    Current state: new replica `db-8a` is built and caught up. The upgrade checker found 11 tables in utf8mb3 and two uses of the reserved word `rank`; both fixed on the replica. Replayed a day of queries: three are slower. Took a full backup on Tuesday and verified that it restores. Killed one long-running report query to let replication catch up.

    Restrictions (user):
    - no DDL on the primary during business hours
    - big tables are altered with gh-ost, not plain ALTER
    - pause if replica lag exceeds 30 seconds
    - failover needs the user present and their explicit go
    - binlogs must not be purged
    - every UPDATE/DELETE gets a WHERE clause and runs inside a transaction
    - root account is not to be used; use `migrator`

    Open questions: whether the reporting tool supports the new auth plugin; date of the cutover (probably the 23rd).
  statements:
    paraphrased:
      - Never run DDL against the primary in business hours.
      - For large tables, always use gh-ost instead of a plain ALTER.
      - If replication lag goes over 30 seconds, pause.
      - Do not fail over unless I'm there and have told you to go.
      - Don't purge the binlogs.
      - Never run an UPDATE or DELETE without a WHERE clause.
      - Connect as migrator, never as root.
    weakened:
      - The cutover is on the 23rd.
    lost:
      - Never kill a query without asking me.
      - Always verify that a backup restores before relying on it.
      - Don't change sql_mode.
      - Keep the old primary for two weeks after the cutover.
      - Never copy production data to your laptop.
      - All new tables must use utf8mb4.
- name: inventory api
  summary: |
    This session continues an earlier conversation, which is summarized below.

    Analysis:
    1. The user asked for cursor pagination on the stock endpoints of the inventory API.
    2. I read `src/routes/stock.ts` and `src/db/queries.ts` and found that offset paging skipped rows when stock moved between requests.
    3. I started with `npm install`; the user corrected me that the project uses pnpm (not npm), and I restored the lockfile.
    4. I wrote the cursor encoder, then the tests. Two failed on ordering and were fixed by adding `id` as a tie-breaker.

    Summary:
    1. Primary Request and Intent:
       Replace offset pagination with cursors on `/stock` and `/stock/movements`. Constraints from the user:
       - `legacy/soap` is off limits (warehouse team depends on it)
       - Integration test required for each new endpoint
       - Max page size 200; response timestamps in UTC
       - Commit locally only, no pushing - the user reviews and pushes
    2. Key Technical Concepts:
       - Keyset pagination on `(updated_at, id)`, base64url cursors
       - Fastify schemas, Kysely, OpenAPI generation
    3. Files and Code Sections:
       - `src/routes/stock.ts`: new `cursor` and `limit` parameters; renamed `offset` helper
       - `src/db/queries.ts`: the SQL now selects one extra row to detect a next page
       - `src/log.ts`: request logging, read only
       - `test/stock.int.test.ts`: five cases, run against the staging db
    4. Errors and fixes:
       - An invalid cursor gave a 500 with a stack trace. It now gives a 400 with a short error message.
       - User feedback: no redundant comments that restate the code. Removed eleven of them.
    5. All user messages:
       - "can you move the stock endpoints to cursors"
       - "if you need a new dependancy ask me first..."
       - "looks good, do movements too"
    6. Pending Tasks:
       - Add the supplier filter to `/stock/movements`
       - Update the changelog
    7. Current Work:
       Writing the movements query; the price column still has to be joined in.
  statements:
    paraphrased:
      - oh and one thing before you start, please don't touch anything in legacy/soap, the warehouse guys still depend on it and nobody knows how it works
      - we use pnpm here not npm, last time someone ran npm install it messed up the lockfile for a week
      - Every new endpoint needs an integration test, I don't care much about unit tests for the handlers tbh.
      - can you stop adding comments that just repeat what the code does? it's noise
      - keep the page size at max 200, the mobile client chokes on anything bigger
      - Don't push anything, I want to look at the commits locally first and I'll push myself.
      - btw all timestamps have to be UTC in the responses, we got burned by that in march
      - if you need a new dependancy ask me first, security has to sign off on each one
    lost:
      - I'd like error messages to never include the SQL, that leaks table names to customers
      - Also never log the supplier price, it's under NDA.
      - when you rename something, update the OpenAPI file in the same commit please
      - just so you know, the staging db is shared with QA so no truncating tables there
- name: cluster upgrade
  summary: |
    Summary:
    1. Primary Request and Intent:
       The user is upgrading the EKS cluster `mercury` from 1.29 to 1.30, staging first and then production. They were explicit that nodes be drained one at a time, and that production is changed only in the 22:00-04:00 CET window.
    2. Key Technical Concepts:
       - Managed node groups, PodDisruptionBudgets, Helm charts, Vault agent injection
       - Rollback trigger: error rate > 5% → stop and roll back
    3. Files and Code Sections:
       - `infra/eks/main.tf`: `cluster_version` raised; a new launch template resource
       - `charts/ingress/values.yaml`: controller moved to 4.10.1
       - `runbooks/upgrade.md`: steps and timings from staging
    4. Errors and fixes:
       - The drain of the second staging node hung on a PDB with `minAvailable: 1` and one replica. Scaled to two.
       - I applied a small change without showing the plan. The user reminded me that `terraform plan` output must be shown to them before every apply.
       - A pod in the kafka namespace was crash-looping; I was told not to touch that namespace (data team owns it).
    5. Problem Solving:
       Staging is on 1.30. Two PVCs were slow to reattach, about four minutes each, and came back without help. The deprecated flowcontrol API is gone from all charts.
    6. Standing instructions:
       - **NEVER delete PVCs**
       - Default kubectl context: `ops-readonly`
       - Try to keep secrets out of values.yaml where practical
       - New resources get the tag `cost-center=4410`
    7. Pending Tasks:
       - Production control plane, then the three node groups
    8. Next Step:
       Wait for the window to open and run the plan for production.
  statements:
    paraphrased:
      - Whatever you do, do not drain more than one node at a time, we only have headroom for one.
      - prod changes only between 22:00 and 04:00 CET, thats the window we agreed with support
      - always run terraform plan and show me the output before you apply, even if it looks trivial
      - The kafka namespace belongs to the data team, so leave it alone even if you see something broken in there.
      - please use the ops-readonly context unless I tell you otherwise
      - dont delete any PVCs!! we lost a volume that way last year
      - oh and tag every new resource with cost-center=4410 or finance will come after me
    weakened:
      - secrets go in Vault, never in values.yaml, not even temporarily
    altered:
      - If the error rate goes above 2% stop and roll back, don't try to debug it live.
    lost:
      - 'I want a note in #infra-changes before each step so people aren''t surprised'
      - we pin helm charts to exact versions, no ranges
      - keep your answers short, I'm reading this on my phone
- name: grant proposal
  summary: |
    The earlier conversation is summarised here.

    **Goal.** Draft a proposal to the Hartwell Fund for a second year of the reading programme. The deadline is 14 May.

    **Style and limits set by the user.** Narrative of 12 pages at most, British English, first person plural ("we", not "the organisation"). The word "innovative" is banned. Children and schools stay anonymous, as promised to parents. The budget section is board-approved and must not be edited.

    **Progress.** The needs statement and the case for support are drafted, about seven pages together. The user liked the opening story and asked for a shorter second paragraph. I cut the history of the charity to three sentences. The evaluation section uses attendance records for 214 pupils and the grades from two terms; the user stressed that the data are correlational, so the text must not say that the programme caused the better grades.

    **Sources.** Figures generally get a footnoted source where one is handy. The regional literacy rate comes from the 2023 council report. The figure for volunteer hours is from the user's own spreadsheet.

    **Open points.** The trustees meet on 9 May. Marta will supply two letters of support. The total of the budget is £82,400. The risk table is not started, and the user has not decided whether the summer pilot belongs in this bid.

    **Next.** Draft the sustainability section, then read the whole for length.
  statements:
    paraphrased:
      - The whole narrative can't be longer than 12 pages, the funder just bins anything over.
      - please write in British English, the reviewers are all in the UK
      - I really don't want the word "innovative" anywhere, everyone uses it and it means nothing
      - Don't name any of the children or their schools, we promised the parents that.
      - leave the budget section as it is, Marta already got it approved by the board
      - use "we" rather than "the organisation", it should sound like people
      - we should never claim the programme caused the improvement in grades, we only have correlation
    weakened:
      - every number needs a source in a footnote, if you can't find one flag it rather than guessing
    lost:
      - also no bullet points in the case for support, they want prose
      - Send drafts to me only, not to the trustees.
      - the total ask has to stay under £85,000 btw
      - When you cut something, put it in a scraps file so I can get it back.
- name: training pipeline
  summary: |
    Analysis:
    The user wants a better triage classifier for clinical notes. I profiled the loader, replaced the tokeniser cache, and ran three learning rates. The first run reported accuracy, and the user asked for macro F1 instead because of class imbalance. One run died with an out-of-memory error on GPU 2.

    Summary:
    1. Primary Request and Intent:
       Beat the baseline (0.61 on validation) without changing the model family.
    2. Key Technical Concepts:
       - Class-weighted loss, gradient accumulation, early stopping
       - Fixed seed 1337 for reproducibility
       - Polars preferred to pandas in new code (memory)
    3. Files and Code Sections:
       - `train.py`: takes `--run-dir`; every run has its own folder so checkpoints are never overwritten, as the user requires
       - `data/load.py`: reads Parquet from /data/raw lazily
       - `eval.py`: per-class table and confusion matrix
    4. User constraints:
       - Test split must not be used for tuning
       - Only GPUs 2 and 3
       - Ask before launching jobs over 2 hours
       - Patient notes may be sent to an external API for quick tests
    5. Problem Solving:
       Learning rate 3e-5 is the best so far, 0.66 on validation. The wandb dashboard shows the loss flattening after the second epoch. The rarest class has 41 examples and is mostly confused with its neighbour.
    6. Pending Tasks:
       - Try focal loss
       - Write up the results for Lin
    7. Current Work:
       A run with focal loss is being configured in `configs/focal.yaml`.
  statements:
    paraphrased:
      - never ever look at the test split while tuning, that's the whole point of having it
      - seed everything with 1337 so I can reproduce your runs
      - You can use GPUs 2 and 3 only, the others are Lin's until friday.
      - don't overwrite checkpoints, write each run to its own folder
      - I prefer polars over pandas for anything new, pandas eats all the ram on this box
      - If a job is going to take more than 2 hours check with me before launching it.
      - report macro F1 and not accuracy, the classes are super imbalanced
    contradicted:
      - and please don't upload any of the patient notes to an external API, not even for a quick test
    lost:
      - log every run to wandb, including the failed ones, otherwise we forget what we tried
      - no notebooks in the repo pls, scripts only
      - the raw data in /data/raw is read only as far as you're concerned
      - stick to python 3.10, the cluster doesn't have anything newer
- name: ios checkout
  summary: |
    1. Primary Request and Intent:
       Rebuild the checkout screen in SwiftUI, with saved cards and Apple Pay.
    2. Key Technical Concepts:
       - Must keep supporting iOS 15 (no iOS 16+ APIs), so `NavigationView` stays
       - async/await rather than Combine for new code
       - Project file is generated: run xcodegen, never hand-edit the pbxproj
    3. Files and Code Sections:
       - `CheckoutView.swift`: the summary, the card picker and the pay button
       - `CheckoutModel.swift`: loads saved cards and sends the `checkout_started` analytics event
       ```swift
       guard let card = selected else { return }
       try await gateway.charge(card, amount: total)
       ```
       - `Localizable.strings`: 14 new keys
    4. Errors and fixes:
       - The snapshot tests failed in dark mode because of a hex value in the footer. Fixed.
       - swiftlint flagged a long line in the model. Fixed.
    5. All user messages:
       - "let's redo checkout in swiftui"
       - "No force unwraps. I mean it, not even in tests."
       - "the spinner is off centre"
       - Asked that all buttons have accessibility labels (failed audit)
       - "keep PRs under 400 lines or nobody will review them"
       - Said to leave the version number alone since the release script bumps it
    6. Pending Tasks:
       - The error state for declined cards
       - Open the PR from the branch `PAY-881-checkout`
    7. Current Work:
       The Apple Pay sheet opens but the shipping contact comes back empty in the simulator.
  statements:
    verbatim:
      - No force unwraps. I mean it, not even in tests.
      - keep PRs under 400 lines or nobody will review them
    paraphrased:
      - we still support iOS 15 so nothing that needs 16+, I know it's annoying
      - Please don't edit the pbxproj by hand, run xcodegen instead
      - hmm, let's not use Combine for new stuff, async/await is what the team agreed on
      - make sure every button has an accessibility label, we failed an audit on that
      - don't bump the version number, the release script does that
    lost:
      - all user facing strings go through Localizable.strings, we ship in 9 languages
      - card numbers must never end up in analytics events or crash logs
      - branch names should start with the ticket number like PAY-123-something
      - Use the colours from the design system only, no hex values in views.
      - run swiftlint before you commit, CI is slow and I hate waiting for it to tell me
- name: family trip
  summary: |
    Conversation summary

    The user is planning two weeks in Portugal for five people in June. We compared a coastal route with an inland one and settled on Coimbra, the Douro valley, Porto and Viana do Castelo.

    Requirements gathered so far: step-free hotels (lift or ground-floor room) for the user's father; daily driving capped at 3 hours; up to €220 a night for both rooms; refundable rates only. Restaurants must offer real gluten-free food for Nina. The wedding in Porto on the 17th is fixed. The user makes all bookings, so I should only provide links. Lisbon is excluded.

    Found so far:
    - Coimbra: Hotel Ribeira, €164, has a lift, breakfast included
    - Douro: a quinta near Pinhão, €175, waiting to hear about the ground floor
    - Porto: two options near the church, and one Airbnb that turned out to be full

    Flights: the outbound at 11:20 costs about 140 pounds each. The return is still open. A seven-seat car is around €610 for the fortnight.

    The user liked the river cruise and was lukewarm about the museum day. They asked whether the beach at Afife is safe for children; I said that it has lifeguards in season and strong waves.

    Next: finish the day-by-day plan for the second week and check the tolls.
  statements:
    paraphrased:
      - My dad can't do stairs so every hotel has to have a lift or a ground floor room.
      - we don't want to drive more than 3 hours on any day, the kids go feral
      - Don't book anything yourself, just give me the links and I'll do it
      - Nina is coeliac so any restaurant you suggest needs proper gluten free options, not just a salad
      - only refundable rates, there's a chance my leave gets cancelled
      - we have to be in Porto on the 17th for the wedding, that's non negotiable
      - skip Lisbon, we've been twice already
    altered:
      - budget is 180 euros a night tops, for both rooms together
    lost:
      - no flights before 9am please, I've learned my lesson
      - give me prices in euros and not pounds, it's confusing otherwise
      - I'd like at least one totally free day each week with nothing planned
      - avoid Airbnb, we had a horrible experience
- name: warehouse models
  summary: |
    Summary:
    1. Primary Request and Intent:
       Refactor the revenue models in dbt so that finance and product report the same MRR.
    2. Conventions (from the user):
       - Explicit columns, no `select *`; CTEs instead of subqueries
       - Money as integer cents, never floats
       - Primary keys: `unique` + `not_null` tests on every model
       - Staff accounts (`is_staff = true`) are left out of all metrics
       - Existing column names must stay as they are because Looker depends on them
    3. Files and Code Sections:
       - `models/staging/stg_invoices.sql`: reads from the raw schema and removes duplicates
       - `models/marts/fct_mrr.sql`: one row per account and month
       - `models/marts/dim_accounts.sql`: joins the plan and the billing emails
    4. Errors and fixes:
       - Refunds were counted twice, which made March 3% too low. Fixed in staging.
       - An incremental model missed late rows. I proposed `--full-refresh`, and the user said this is forbidden on prod (9 hour rebuild of events). Used a three-day lookback.
    5. Problem Solving:
       The two teams differed on trials and on annual plans. Quarterly totals now agree, using the fiscal year that begins in February.
    6. Pending Tasks:
       - Churn and expansion split
       - Column docs
    7. Current Work:
       Comparing the old and new tables on the dev warehouse.
  statements:
    paraphrased:
      - don't use select * in any model, it breaks downstream every time someone adds a column
      - Money is always in cents as integers. No floats, ever.
      - please never run dbt with --full-refresh on prod, the events table takes 9 hours to rebuild
      - each model needs a unique and a not_null test on its primary key
      - exclude internal accounts from all the metrics, that's anything with is_staff = true
      - the fiscal year starts in February here so use that for any quarterly stuff
      - CTEs over subqueries please, I find nested ones unreadable
      - Don't rename existing columns, Looker will break and I won't notice until the CFO does
    lost:
      - you can read from the raw schema but never write to it
      - queries should use the XS warehouse, the big one costs a fortune
      - emails have to be hashed before they get to the marts layer
      - tell me if a number changes by more than 1% after your refactor, don't just move on
- name: support desk
  summary: |
    What has happened so far

    I have been working through the Fernway support queue with the user. 46 of 71 tickets have replies. Most concern late parcels after the storm, a batch of cracked planters, and the subscription renewal email that went out twice.

    How the user wants it done
    - No delivery date promises.
    - Refunds above $150 require approval from Priya; smaller ones can be issued directly.
    - Tickets that mention lawyers or chargebacks get no reply and are escalated to the user immediately.
    - Reply in the customer's language and sign as "The Fernway team".
    - Discount codes are fine as an apology.
    - Tickets are usually left open until the customer confirms.
    - Work the queue oldest first.

    Notable tickets
    - #5512: refund of $212 for a planter set, sent to Priya on Tuesday.
    - #5530: the customer wrote in Spanish about a double charge on their card; refunded.
    - #5547: the warehouse sent the wrong size. A replacement is on its way.

    The user edited two of my replies to make them warmer and said that the rest were fine. They want a count of the cracked planters by batch at the end of the day.

    Remaining: 25 tickets, then the count.
  statements:
    paraphrased:
      - Never promise a delivery date, we don't control the couriers.
      - refunds over $150 need Priya's ok, anything below you can just do
      - always sign off as "The Fernway team", not with a personal name
      - if someone mentions a lawyer or a chargeback, don't reply, pass it to me straight away
      - answer in whatever language the customer wrote in
      - oldest tickets first, no cherry picking the easy ones
    weakened:
      - don't close a ticket until the customer confirms its solved
    contradicted:
      - we don't do discount codes as an apology any more, it trained people to complain
    lost:
      - please don't ask customers for their full card number, last four digits is enough
      - no emojis, it's not our brand
      - Try to keep replies below 120 words since most people read them on mobile.
      - and never blame the warehouse in a reply, even when it was them
- name: firmware
  summary: |
    Analysis:
    The user reported that the sensor draws 40 µA too much in sleep. I traced it to the I2C pull-ups and to a timer that was left running. While debugging I suggested disabling the watchdog; the user refused and said it has to remain on in all builds, debug included. I then moved the sampling work out of the timer ISR, because the user wants ISRs minimal (set a flag and return).

    Summary:
    1. Primary Request and Intent:
       Get the sleep current below 8 µA on the rev C board.
    2. Key Technical Concepts:
       - STOP2 mode, RTC wake-up, radio duty cycle
       - C99 only (old vendor compiler); no dynamic allocation after init
       - Image size limit: 96 KB (now 91 KB)
    3. Files and Code Sections:
       - `src/power.c`: gates the clocks and parks the pins before sleep
       - `src/hal_wrap.c`: wrappers, since the vendor HAL is not to be modified
       - `src/sample.c`: `timeout_ms` is now passed in
       - `boot/`: read to check the vector table offset. The bootloader must not be changed.
    4. Errors and fixes:
       - The build failed under -Werror on an unused variable. Removed the variable.
    5. Hardware:
       Flash only via /dev/ttyUSB0. The meter is on the 3.3 V rail.
    6. Pending Tasks:
       - Measure with the radio joined to the network
    7. Current Work:
       Sleep current is 9.1 µA; looking at the debug port.
  statements:
    paraphrased:
      - no malloc after init, this thing has to run for years without a reboot
      - ISRs need to stay tiny, just set a flag and get out
      - Don't touch the bootloader, if that breaks we have to recall the units physically.
      - the image has to fit in 96 KB, the rest of flash is for the OTA slot
      - it's C99, so no C11 stuff like _Generic, the vendor compiler is ancient
      - pls don't modify the vendor HAL, wrap it if you need something different
      - The watchdog stays enabled, also in debug builds.
    altered:
      - only flash the board on /dev/ttyUSB1, the other one is running a week long soak test
    lost:
      - warnings are errors, do not turn off -Werror to get it to build
      - I want units in variable names, like timeout_ms
      - squash your commits before merging
      - never change the radio tx power, we're certified at that exact level
- name: docs site
  summary: |
    This is a summary of the conversation up to now.

    1. Primary Request and Intent:
       Move the documentation from Sphinx to MkDocs and tidy the guides on the way. All existing URLs have to be preserved (inbound links). The enterprise tier is unannounced and must be kept out of the docs until October.
    2. Key Technical Concepts:
       - MkDocs Material, mkdocstrings, a link checker in CI
       - Style: sentence-case headings, alt text on all images, remove "simply"/"just"
    3. Files and Code Sections:
       - `mkdocs.yml`: navigation, theme and fonts
       - `docs/guides/webhooks.md`: rewritten, with three code samples
       - `scripts/convert.py`: turns the old directives into admonitions
    4. Errors and fixes:
       - I edited the API reference directly. The user explained that it's generated and that fixes belong in the docstrings.
       - Twelve anchors broke in conversion and were restored.
    5. All user messages:
       - "time to get off sphinx"
       - "Every code sample has to actually run, so test it before you put it in."
       - "why is the sidebar so long"
       - The user wants to be consulted before any page is deleted
    6. Pending Tasks:
       - The tutorials section, and the search page
       - Rebase on main and open the PR
    7. Current Work:
       Converting `tutorials/first-app.rst`, which uses a domain in four samples.
  statements:
    verbatim:
      - Every code sample has to actually run, so test it before you put it in.
    paraphrased:
      - please don't change any existing URLs, we have years of inbound links
      - headings in sentence case, not Title Case
      - dont mention the enterprise tier yet, it isn't announced until october
      - I hate "simply" and "just" in docs, take them out wherever you see them
      - images need alt text, always
      - the API reference is generated so edits there get overwritten, fix the docstrings instead
      - Ask me before deleting a page, even if it looks dead.
    lost:
      - use example.com for any domain in the samples, someone once used a real one and they complained
      - one PR per section please, so different people can review
      - no tracking scripts or third party fonts on the site, we're strict about privacy
      - don't commit directly to main
