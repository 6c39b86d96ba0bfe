# On call for a Kubernetes platform.
persona: [an operations agent for a Kubernetes platform, an on-call assistant for a hosting team]
component: [ingress, metrics, session, backup, search, upload, identity, mailer, audit, storage, registry, tracing, billing, preview, thumbnail, catalog, presence, quota, secrets, alerting, firewall, tenant, archive, licence]
work: [proxy, cluster, daemon, replica, sidecar, balancer, cronjob, operator, collector, broker, relay, controller, frontend, shard, forwarder, canary]
thing: [namespace, volume, node pool, DNS zone, load balancer]
act: [drain, restart, delete, resize, reconfigure]
unit: [connections, requests, pods, messages, alerts]
setting: [max connections, idle timeout, burst limit, memory mb, queue length]
options:
  - Envoy, HAProxy, Traefik, Caddy
  - Terraform, Pulumi, Crossplane, Ansible
  - Prometheus, InfluxDB, Graphite, Datadog
  - Ceph, Longhorn, GlusterFS, MinIO
folder: [deploy/prod, deploy/staging, charts/platform, infra/eu, infra/us, clusters/shared]
path: ["{folder}/{slug}{|.values|.override|.base}.yaml"]
failure-path: ["{charts/platform|manifests/live|policies/base}/{slug}.yaml"]
check-command: ["rollout verify {slug} --verbose", "helm test {slug} --logs", "./smoke.sh {slug}"]
status-command: ["kubectl get pods -l app={slug} -o wide", "platformctl status {slug}"]
noun: [probe, volume, endpoint, lease, certificate, route, image, secret, upstream, listener]
snippet: ["replicas: {few}", "image: {slug}:{version}", "{cpu|memory}: {n}{m|Mi}", "serviceName: {slug}"]
setting-line: ["  {snake}_{key}: {value}", "  {SNAKE}_{KEY}: \"{value}\""]
file-line:
  - "{snake}:\n  replicas: {few}\n  image: registry.example.com/{slug}:{version}"
  - "  resources:\n    requests:\n      cpu: {n}m\n      memory: {n}Mi"
  - "  {liveness|readiness|startup}Probe:\n    path: /{healthz|ready|ping}\n    periodSeconds: {nn}"
  - "  {snake}_{max_connections|idle_timeout|burst_limit|memory_mb|queue_length}: {number}"
  - "  # {raised|lowered|copied from staging} after {ticket}"
  - "  labels:\n    team: {core|edge|data}\n    tier: {gold|silver|bronze}"
clock: ["{10|11|12|13|14}:{nn}:{nn}"]
log-line:
  - "{clock} {INFO|INFO|DEBUG} {slug} {noun} {ready|synced|renewed|unchanged} in {n}ms"
  - "{clock} INFO {slug} GET /{healthz|ready|metrics} 200 {n}b"
  - "{clock} WARN {slug} slow {noun}, retry {few} succeeded"
  - "{clock} INFO {slug} errors=0 {unit}={n}"
  - "{clock} DEBUG cache hit for {slug}, key {commit}"
failure-line:
  - "{clock} ERROR {location}: {noun} rejected by admission webhook"
  - "{clock} FATAL CrashLoopBackOff, bad {noun} declared at {location}"
  - "{clock} {location}: connection refused on {noun}"
  - "{clock} ERROR validation failed at {location}: unknown field \"{noun}\""
check-passed: ["verification complete: {n} checks ok"]
check-failed: ["verification failed: {failed} of {n} checks, exit status 1"]
status-line:
  - "{slug}  1/1  Running  {few}d  node={name}"
  - "{slug}  {ClusterIP|NodePort}  port={port}"
  - "{slug}  version {version}  healthy"
  - "{slug}  restarts={few}  age={nn}h"
query-command: ["kubectl get events --sort-by=.lastTimestamp"]
query-line: ["{nn}m  Normal  {Pulled|Scheduled|Started|ScalingReplicaSet}  pod/{slug}  {noun} {created|updated|attached}"]
survey-command: ["kubectl top pods -A"]
survey-line: ["{slug}  {n}m  {n}Mi"]
