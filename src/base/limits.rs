//! Every stated limit. Input past one is refused, with the limit named.

use std::time::Duration;

/// Bytes in a text value.
pub const TEXT_BYTES: usize = 1024;
/// Contacts that one sensor reports; the nearest are kept.
pub const CONTACTS: usize = 64;
/// Bytes in a file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Levels of LSIs inside LSIs.
pub const NESTING: usize = 32;
/// Parts, ports and wires in a flattened design.
pub const FLAT_ITEMS: u64 = 1_000_000;
/// Values that one design may store.
pub const DESIGN_SLOTS: usize = 16 << 20;
/// Inputs, or outputs, of one built-in part.
pub const PINS: usize = 64;
/// Cells in one Memory part.
pub const MEMORY_CELLS: usize = 65_536;
/// Brackets and operators inside each other in a formula.
pub const FORMULA_DEPTH: usize = 64;
/// Metres along one side of an arena, as a scenario states it.
pub const ARENA_SIDE: f32 = 2000.0;
/// Cells along one side of a chassis.
pub const GRID_SIDE: u8 = 24;
/// Bytes that a match may take on any computer, without asking how many it has.
pub const SURE_MATCH_BYTES: u64 = 256 << 20;
/// Rovers that start a match, however much memory there is. With those added, every id is exact as an `f32`.
pub const ROVERS: u64 = 16_000_000;
/// Bytes of the rovers that are added to one match. It is the same everywhere, since it decides the match.
pub const BUILT_BYTES: u64 = 768 << 20;
/// Shots and mines in the air or on the ground, past which weapons hold their fire.
pub const SHOTS: usize = 1_000_000;
/// Bytes that one bundle unpacks to, with `IMPORTED_FILE_BYTES` counted for each file.
pub const IMPORTED_BYTES: u64 = 256 << 20;
pub const IMPORTED_FILE_BYTES: u64 = 4096;
/// Files of a bundle that each need the next.
pub const IMPORTED_DEPTH: usize = 128;
/// Pixels along one side of a texture.
pub const TEXTURE_SIDE: u32 = 4096;
/// Threads that a match may use.
pub const THREADS: usize = 256;
/// Messages that wait in one radio.
pub const RADIO_QUEUE: usize = 16;
/// Rovers that constructors and Spawners may add to one match.
pub const BUILT_ROVERS: usize = 100_000;
/// Tiles along one side of a building.
pub const BUILDING_TILES: usize = 256;
/// Textures that are blended on the ground.
pub const GROUND_LAYERS: usize = 4;
/// Loot in an arena, past which a Spawner adds no more.
pub const LOOT: usize = 100_000;
/// Missions in one campaign.
pub const MISSIONS: usize = 1000;
/// What one rover's wiring may cost in a tick, for its match to count. One unit is about a wire, or a simple part.
pub const WORK: u64 = 50_000;
/// Bytes that one rover's wiring may keep, for its match to count.
pub const WORK_BYTES: u64 = 8 << 20;
/// Bytes that a tournament's entries may take, each an equal share. It is the same everywhere, so that shards agree.
pub const ENTRIES_BYTES: u64 = 2 << 30;
/// The most that such a share is.
pub const ENTRY_BYTES: u64 = 256 << 20;
/// Rovers that one entry fields.
pub const ENTRY_ROVERS: u64 = 1000;
/// Replays in a tournament's site.
pub const SITE_REPLAYS: usize = 2000;
/// Entries in one tournament.
pub const ENTRIES: usize = 256;
/// Matches in one tournament, or in one search of `tune`.
pub const MATCHES: u64 = 10_000_000;
/// Constants that are tuned at once.
pub const TUNED_CONSTANTS: usize = 64;
/// Rovers in a match that is tuned on. Every core holds one such match.
pub const TUNED_ROVERS: u64 = 2000;
/// Candidates in one generation of a search.
pub const TUNED_POPULATION: u32 = 1000;
/// Net Sockets of one match that are connecting, connected or hanging up.
pub const NET_CONNECTIONS: usize = 1000;
/// Bytes in a line to or from a server, with its ending.
pub const NET_LINE_BYTES: usize = 16 << 10;
/// Lines that one rover takes from its server in a tick.
pub const NET_TICK_LINES: usize = 256;
/// Bytes past which a rover takes no further line in that tick.
pub const NET_TICK_BYTES: usize = 64 << 10;
/// Bytes that wait for one server to read them.
pub const NET_UNSENT_BYTES: usize = 1 << 20;
/// From a Net Socket's `open` to the server's acceptance.
pub const NET_GREETING_WAIT: Duration = Duration::from_secs(5);
/// For a server in lockstep to answer a tick.
pub const NET_STEP_WAIT: Duration = Duration::from_secs(30);
/// Warnings of skipped lines for one connection.
pub const NET_COMPLAINTS: usize = 16;
/// Different warnings from the Net Sockets of one match.
pub const NET_WARNINGS: usize = 1000;
