//! What this computer has to offer.

use std::sync::LazyLock;

/// For a platform that won't say.
const ASSUMED_BYTES: u64 = 4 << 30;

/// The least of the computer's memory, its container's and this process's own cap.
pub fn memory_bytes() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let told = sysinfo::System::new().ok().map(|mut system| {
            system.refresh_memory();
            [system.total_memory(), system.cgroup_limits().map_or(0, |limits| limits.total_memory)]
        });
        let known = told.into_iter().flatten().filter(|bytes| *bytes > 0).min().unwrap_or(ASSUMED_BYTES);
        known.min(process_cap().unwrap_or(u64::MAX))
    });
    *BYTES
}

#[cfg(unix)]
fn process_cap() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok()
}

#[cfg(not(unix))]
fn process_cap() -> Option<u64> {
    None
}
