# Retail analytics in SQL.
persona: [a data analysis agent for a retail chain, an analytics assistant with access to the warehouse]
component: [churn, margin, footfall, returns, promo, stock, supplier, region, season, delivery, weekend, household, markdown, shelf, catalogue, wastage, staffing, upsell, postcode, bakery, clearance, membership, freight, aisle]
work: [forecast, dashboard, cohort, rollup, extract, survey, segment, funnel, scorecard, baseline, notebook, estimate, ranking, panel, digest, breakdown]
thing: [dataset, view, sheet, partition, source table]
act: [overwrite, export, drop, resample, relabel]
unit: [orders, customers, rows, baskets, responses]
setting: [sample size, minimum spend, row limit, outlier cutoff, random seed]
options:
  - Prophet, ARIMA, LightGBM, Theta
  - BigQuery, Snowflake, DuckDB, Redshift
  - Tableau, Looker, Metabase, Superset
  - Parquet, Feather, HDF5, ORC
folder: [models/marts, models/staging, analyses/weekly, analyses/adhoc, reports/board, models/finance]
path: ["{folder}/{snake}{|_daily|_final|_base}.sql"]
failure-path: ["{models/marts|tests/data|models/staging}/{snake}.sql"]
check-command: ["dbt build --select +{snake}", "dbt test --select {snake}+"]
status-command: ["warehouse describe {snake}", "warehouse jobs --like {snake}"]
noun: [revenue, quantity, discount, store_id, order_date, net_sales, visits, category, unit_cost, channel]
snippet: ["sum({noun}) as {noun}", "left join {snake} using ({noun})", "where {noun} > {n}", "group by {noun}"]
setting-line: ["set {snake}_{key} = {value};", "declare {SNAKE}_{KEY} int default {value};"]
file-line:
  - "\nwith {snake} as (\n  select {noun}, {noun}, {sum|avg|max}({noun}) as {noun}\n  from raw.{snake}\n  group by 1, 2\n)"
  - "select {noun}, count(*) as n\nfrom {snake}\nwhere {noun} {is not null|> 0|<> ''}\norder by n desc;"
  - "left join {snake} on a.{noun} = b.{noun}"
  - "set {snake}_{sample_size|minimum_spend|row_limit|outlier_cutoff|random_seed} = {number};"
  - "-- {excludes staff purchases|matches the finance figure|weeks start on Monday}, see {ticket}"
log-line:
  - "{n} START test {not_null|unique|accepted_values}_{snake}_{noun} [RUN]"
  - "{n} PASS {not_null|unique|relationships}_{snake}_{noun} [PASS in 0.{nn}s]"
  - "{n} OK created {view|table} model {snake} [SELECT {n} in {few}.{nn}s]"
  - "WARN {snake}: source is {nn} hours old, error threshold not reached"
  - "cache hit for {slug}, key {commit}"
failure-line:
  - "Database Error in {location}: column \"{noun}\" does not exist"
  - "FAIL {location}: got {n} results, configured to fail if != 0"
  - "{location}: division by zero in {noun}"
  - "Compilation Error at {location}: ambiguous reference to {noun}"
check-passed: ["Done. PASS={n} WARN={few} ERROR=0"]
check-failed: ["Done. PASS={n} WARN={few} ERROR={failed}"]
status-line:
  - "{snake}  rows={number}  refreshed {date}"
  - "{snake}  version {version}  healthy"
  - "{snake}  environment={name}  ready"
  - "{snake}  {n} MB  {nn} columns"
query-command: ["warehouse sql 'select * from {snake} limit {nn}'"]
query-line: ["| {date} | store {n} | {grocery|home|fashion|garden} | {n}.{nn} | {nn} |"]
survey-command: ["warehouse sql 'select store, sum({noun}) from {snake} group by 1'"]
survey-line: ["| store {n} | {number}.{nn} |"]
