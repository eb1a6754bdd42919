//! What this computer has to offer.

use std::sync::LazyLock;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// For a platform that won't say.
const ASSUMED_BYTES: u64 = 4 << 30;

/// The least of the computer's memory, its control group's and this process's own cap.
pub fn memory_bytes() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let told = System::new().ok().map(|mut system| {
            system.refresh_memory();
            [system.total_memory(), group_cap(&mut system).unwrap_or(0)]
        });
        let known = told.into_iter().flatten().filter(|bytes| *bytes > 0).min().unwrap_or(ASSUMED_BYTES);
        known.min(process_cap().unwrap_or(u64::MAX))
    });
    *BYTES
}

/// A container's, a service's or a cluster job's: the least of this process's control group and those above it.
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
