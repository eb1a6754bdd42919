//! What this computer has to offer.

use std::sync::LazyLock;

#[cfg(not(target_family = "wasm"))]
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// For a platform that won't say.
const ASSUMED_BYTES: u64 = 4 << 30;

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Keeps glibc from handing a frame's buffers back to the system, which would then fault them in for the next.
///
/// It keeps twice the largest block that has been freed: see the dynamic mmap threshold in mallopt(3).
pub fn keep_freed_memory() {
    const BLOCK_BYTES: usize = 16 << 20;
    drop(std::hint::black_box(Vec::<u8>::with_capacity(BLOCK_BYTES)));
}

/// Tells this process from others that run at the same time. A browser has no such number.
pub fn process_id() -> u32 {
    if cfg!(target_family = "wasm") { 0 } else { std::process::id() }
}

/// Where this system keeps a user's data for the game.
#[cfg(not(target_family = "wasm"))]
pub fn data_folder() -> Option<super::StoragePath> {
    directories::ProjectDirs::from("", "", "roverwire").map(|folders| folders.data_dir().into())
}

/// The fonts in `own_folder` and the system's, with the ids of the former.
#[cfg(feature = "gui")]
pub fn fonts(own_folder: Option<&super::StoragePath>) -> (fontdb::Database, Vec<fontdb::ID>) {
    let mut fonts = fontdb::Database::new();
    if let Some(folder) = own_folder.and_then(super::StoragePath::on_disk) {
        fonts.load_fonts_dir(folder);
    }
    let own = fonts.faces().map(|face| face.id).collect();
    fonts.load_system_fonts();
    (fonts, own)
}

/// The least of the computer's memory, its control group's and this process's own cap.
pub fn memory_bytes() -> u64 {
    static BYTES: LazyLock<u64> =
        LazyLock::new(|| system_bytes().unwrap_or(ASSUMED_BYTES).min(process_cap().unwrap_or(u64::MAX)));
    *BYTES
}

#[cfg(target_family = "wasm")]
fn system_bytes() -> Option<u64> {
    None
}

#[cfg(not(target_family = "wasm"))]
fn system_bytes() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    [system.total_memory(), group_cap(&mut system).unwrap_or(0)].into_iter().filter(|bytes| *bytes > 0).min()
}

/// A container's, a service's or a cluster job's: the least of this process's control group and those above it.
#[cfg(not(target_family = "wasm"))]
fn group_cap(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, ProcessRefreshKind::nothing());
    let limits = [system.process(own).and_then(|process| process.cgroup_limits()), system.cgroup_limits()];
    limits.into_iter().flatten().map(|limits| limits.total_memory).min()
}

#[cfg(unix)]
fn process_cap() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok()
}

#[cfg(not(unix))]
fn process_cap() -> Option<u64> {
    None
}
