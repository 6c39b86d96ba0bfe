# A multiplayer game server in Rust.
persona: [a software agent on a multiplayer game server, a pair programmer at a game studio]
component: [lobby, terrain, physics, inventory, quest, avatar, replay, guild, weather, combat, crafting, minimap, dialogue, trophy, vehicle, dungeon, faction, auction, spectator, tutorial, particle, mailbox, arena, ladder]
work: [loader, codec, planner, tracker, streamer, mixer, spawner, router, sampler, registry, compiler, monitor, bridge, cache, ticker, packer]
thing: [crate, save slot, asset pack, fixture, release tag, shader]
act: [edit, remove, regenerate, replace, reformat]
unit: [entities, frames, packets, players, chunks]
setting: [tick budget, spawn cap, buffer depth, grace period, chunk span]
options:
  - QUIC, WebRTC, ENet, WebSocket
  - SQLite, RocksDB, LMDB, FoundationDB
  - Lua, Rhai, Wasm, Starlark
  - FlatBuffers, Bincode, CBOR, Postcard
folder: [crates/world/src, crates/net/src, crates/sim/src, server/src, tools/editor/src, crates/common/src]
path: ["{folder}/{snake}{|_core|_sys|_ext}.rs"]
failure-path: ["{crates/world|crates/net|server}/tests/{snake}.rs"]
check-command: ["cargo test {snake}", "cargo nextest run -E 'test({snake})'", "just verify {slug}"]
status-command: ["just ps {slug}", "./tools/devserver list {slug}"]
noun: [entity, frame, handle, world, state, delta, packet, region, index, player, buffer, event]
verb: [spawn, encode, decode, step, resolve, insert, drain, clamp, flush, visit, attach, sync]
snippet:
  - "let {noun} = {noun}.{verb}()?;"
  - "self.{verb}_{noun}(&mut {noun});"
  - "use crate::{snake}::{verb};"
  - "debug_assert!({noun}.len() < {n});"
setting-line: ["pub const {SNAKE}_{KEY}: u32 = {value};", "static {SNAKE}_{KEY}: usize = {value};"]
file-line:
  - "\npub fn {verb}_{noun}({noun}: &mut World) -> Result<()> {\n    let {noun} = {noun}.{verb}()?;\n    {noun}.{verb}({n});\n    Ok(())\n}"
  - "\n/// {Advances|Rebuilds|Looks up} the {noun} for the {subject}.\nfn {verb}(&self, {noun}: u32) -> Option<u32> {\n    self.{noun}.get({noun}).copied()\n}"
  - "\n#[derive(Debug, Clone)]\nstruct {Slot|Entry|Cursor|Span} {\n    {noun}: u{16|32|64},\n    {noun}: Vec<f32>,\n}"
  - "pub const {SNAKE}_{TICK_BUDGET|SPAWN_CAP|BUFFER_DEPTH|GRACE_PERIOD|CHUNK_SPAN}: u32 = {number};"
  - "use crate::{snake}::{verb}_{noun};"
  - "// {Order matters here|Kept for old saves|Cheaper than it looks} ({ticket})"
log-line:
  - "test {snake}::{verb}_{noun} ... ok"
  - "test {snake}::{verb}_{noun}_{roundtrip|overflow|does_not_panic|after_error} ... {ok|ok|ok|ignored}"
  - "   Compiling {slug} v{version}"
  - "warning: unused variable `{noun}`\n  --> {path}:{n}:{few}"
  - "[{TRACE|INFO} {snake}] {verb} {n} {unit}"
  - "reusing artefact {commit} for {slug}"
failure-line:
  - "thread '{verb}_{noun}' panicked at {location}: index out of bounds"
  - "error[E0308]: mismatched types at {location}"
  - "{location}: assertion `left == right` failed ({n} vs {n})"
  - "called `Option::unwrap()` on a `None` value, {location}"
  - "{location}: {noun} never became ready"
check-passed: ["test result: ok. {n} passed; 0 failed; {few} ignored"]
check-failed: ["test result: FAILED. {n} passed; {failed} failed; {few} ignored"]
status-line:
  - "[up] {slug} listen {port}"
  - "[ok] {slug} release {version}"
  - "[up] {slug} {host|workspace} {name}"
  - "[ok] {slug} {nn} fps, {n} {unit}"
  - "[--] {slug} stopped {nn}m ago"
query-command: ["cargo tree --depth 1"]
query-line: ["├── {slug} v{version}"]
survey-command: ["cargo bench {snake}"]
survey-line: ["{snake}/{verb}  time: [{n}.{nn} µs {n}.{nn} µs]"]
