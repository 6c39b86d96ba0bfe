# A campus network and its servers.
persona: [a systems agent for a university network, a duty assistant in a network operations room]
component: [library, dormitory, stadium, clinic, printing, wireless, telephony, payroll, chemistry, admissions, parking, canteen, lecture, alumni, museum, boiler, turnstile, timetable, observatory, workshop, theatre, bursary, greenhouse, gymnasium]
work: [switch, uplink, resolver, portal, fileserver, tunnel, appliance, hypervisor, mirror, spooler, repeater, bastion, database, poller, gateway, array]
thing: [VLAN, share, disk group, certificate, virtual machine]
act: [reboot, wipe, patch, renumber, detach]
unit: [sessions, clients, leases, transfers, logins]
setting: [lease seconds, worker count, cache entries, rate cap, hold timer]
options:
  - WireGuard, OpenVPN, IPsec, Nebula
  - ZFS, Btrfs, XFS, Lustre
  - Zabbix, Icinga, LibreNMS, Checkmk
  - Proxmox, VMware, Xen, Nutanix
folder: [etc/hosts.d, roles/campus/files, sites/north, sites/south, inventory/group_vars, etc/services.d]
path: ["{folder}/{slug}{|.local|.main}.{conf|ini}"]
failure-path: ["{roles/campus/tasks|playbooks/site|roles/edge/tasks}/{slug}.yml"]
check-command: ["ansible-playbook site.yml --check -l {snake}", "./audit-host {slug} -v"]
status-command: ["netmon show {slug}", "ssh jump 'svc list {slug}'"]
noun: [interface, mount, package, account, timer, route, keytab, socket, zone, quota]
snippet: ["mtu = {n}", "enabled = {yes|no}", "peer = {slug}", "{noun}_check = {strict|loose}"]
setting-line: ["{snake}_{key} = {value}", "{SNAKE}_{KEY}={value}"]
file-line:
  - "\n[{slug}]\naddress = 192.0.2.{nn}\nenabled = {yes|no}\npeer = {slug}"
  - "{noun}_{check|mode|policy} = {strict|loose|auto}"
  - "{snake}_{lease_seconds|worker_count|cache_entries|rate_cap|hold_timer} = {number}"
  - "; {moved from the old rack|matches the vendor sheet|term-time value}, {ticket}"
  - "allow {slug} from 198.51.100.{nn} {tcp|udp} {n}"
log-line:
  - "TASK [{slug} : {ensure|verify|template|refresh} {noun}] ********\n{ok|ok|ok|changed|skipping}: [{name}]"
  - "ok: [{slug}] => (item={noun})"
  - "{slug} : ok={nn} changed={few} unreachable=0 failed=0"
  - "[WARNING]: {noun} on {slug} uses a deprecated option"
  - "reusing artefact {commit} for {slug}"
failure-line:
  - "fatal: {location}: {noun} is undefined"
  - "UNREACHABLE! no route to host, task at {location}"
  - "failed: {location} => permission denied on {noun}"
  - "{location}: handler returned non-zero for {noun}"
check-passed: ["PLAY RECAP: ok={n} failed=0"]
check-failed: ["PLAY RECAP: ok={n} failed={failed}"]
status-line:
  - "[up] {slug} listen {port}"
  - "[ok] {slug} release {version}"
  - "[up] {slug} host {name}"
  - "[ok] {slug} load 0.{nn}, {n} {unit}"
query-command: ["journalctl -u {slug} -n {nn}"]
query-line: ["Mar {few} 09:{nn}:{nn} {slug}[{n}]: {noun} {reloaded|came up|renewed|rotated}"]
survey-command: ["netmon counters {slug}"]
survey-line: ["{slug}  in {n} Mb/s  out {n} Mb/s  drops 0"]
