# A payments back end in Python.
persona: [a coding agent on a payments back end, a programming assistant for a billing team]
component: [refund, ledger, invoice, payout, coupon, wallet, dispute, checkout, mandate, currency, merchant, receipt, pricing, voucher, balance, settlement, terminal, loyalty, chargeback, statement, escrow, basket, tariff, rebate]
work: [exporter, importer, worker, gateway, scheduler, validator, backfill, webhook, reconciler, notifier, indexer, archiver, resolver, sweeper, adapter, throttle]
thing: [table, migration, bucket, queue, branch, schema]
act: [modify, delete, overwrite, rename, rebuild]
unit: [records, events, payments, rows, requests]
setting: [retry limit, page size, timeout ms, pool ceiling, flush threshold]
options:
  - PostgreSQL, MongoDB, DynamoDB, Cassandra
  - Kafka, RabbitMQ, NATS, Pulsar
  - Protobuf, Avro, MessagePack, Thrift
  - Celery, Dramatiq, Temporal, Huey
folder: [src/core, src/billing, services/api, services/jobs, lib/shared, src/legacy, packages/internal]
path: ["{folder}/{snake}{|_impl|_main|_base|_v2}.py"]
failure-path: ["tests/{unit|integration|contract}/test_{snake}.py"]
check-command: ["pytest -v -k {snake}", "make test TARGET={slug}", "tox -e py -- tests -k {snake}"]
status-command: ["docker compose ps {slug}", "make status SERVICE={slug}", "devctl show {slug}"]
noun: [amount, account, customer, entry, batch, cursor, payload, total, reference, period, session, result]
verb: [load, parse, apply, merge, check, build, send, round, split, store, fetch, close]
snippet:
  - "{noun} = {verb}_{noun}({noun})"
  - "return self.{verb}({noun}, strict={True|False})"
  - "if {noun}.{noun} is None:"
  - "from {snake} import {verb}_{noun}"
setting-line: ["{SNAKE}_{KEY} = {value}", "{snake}_{key}: int = {value}"]
file-line:
  - "\ndef {verb}_{noun}({noun}, {noun}=None):\n    {noun} = {verb}_{noun}({noun})\n    return {noun}.{verb}()"
  - "\ndef {verb}_{snake}({noun}):\n    \"\"\"{Return|Compute|Collect} the {noun} for one {noun}.\"\"\"\n    if not {noun}:\n        raise {Value|Key|Lookup}Error(\"{missing|bad|unknown} {noun}\")\n    return [{verb}(x) for x in {noun}]"
  - "\nasync def {verb}_all(client):\n    for {noun} in await client.{verb}(limit={n}):\n        log.{info|debug}(\"{verb} %s\", {noun}.id)"
  - "{SNAKE}_{RETRY_LIMIT|PAGE_SIZE|TIMEOUT_MS|POOL_CEILING|FLUSH_THRESHOLD} = {number}"
  - "from {snake} import {verb}_{noun}"
  - "# {Callers expect|The old client sends|This used to be} {a list|cents|UTC|an empty string}; see {ticket}."
  - "\ntry:\n    {noun} = {verb}_{noun}(settings.{noun})\nexcept {Timeout|OS|Import}Error:\n    {noun} = None"
log-line:
  - "{failure-path}::test_{verb}_{noun} PASSED [{nn}%]"
  - "{failure-path}::test_{verb}_{noun}_{empty|twice|unicode|error_path|on_failure} PASSED [{nn}%]"
  - "{failure-path}::test_{noun}_{verb} {PASSED|PASSED|SKIPPED (needs network)|XFAIL} [{nn}%]"
  - "{INFO|DEBUG} {snake}: {verb} {noun} took {n} ms"
  - "{path}:{n}: DeprecationWarning: {verb}_{noun}() will be removed"
  - "cache {hit|miss} for {slug}, key {commit}"
failure-line:
  - "FAILED {location} - AssertionError: expected {n}, got {n}"
  - "{location}: {Key|Attribute|Type}Error: '{noun}'"
  - "E   {location}: assert {noun} == {n}"
  - "ERROR at {location}: fixture '{noun}_{noun}' not found"
  - "{location}: timed out after {nn} s waiting for {noun}"
check-passed: ["===== {n} passed, {few} skipped in {nn}.{nn}s ====="]
check-failed: ["===== {failed} failed, {n} passed in {nn}.{nn}s ====="]
status-line:
  - "{slug}  {running|running|idle|paused}  port={port}  uptime={nn}m"
  - "{slug}  version {version}  healthy"
  - "{slug}  {node|environment}={name}  ready"
  - "{slug}  cpu={nn}%  mem={n}MiB"
  - "{slug}  queue depth {n}"
query-command: ["pip list --outdated"]
query-line: ["{slug}  {version}  {version}  wheel"]
survey-command: ["python -m cProfile -m {snake}"]
survey-line: ["{n}  0.{n}  0.0{nn}  {snake}.py:{n}({verb}_{noun})"]
