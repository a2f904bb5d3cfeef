//! The memory that Linux's control groups allow this process, as in a container or a cluster job.
//!
//! `sysinfo` reads them too, but it ignores `memory.high` and counts the page cache as used.

use std::fs::read_to_string;
use std::path::Path;

use procfs::ProcessCGroups;
use procfs::process::{MountInfos, Process};

/// The names that one version of control groups uses.
struct Version {
    file_system: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// Page cache, which counts as used, but is reclaimed when memory is wanted.
    cache: [&'static str; 2],
}

const V1: Version = Version {
    file_system: "cgroup",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const V2: Version = Version {
    file_system: "cgroup2",
    // Past `memory.high` the kernel throttles the process almost to a stop.
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The smallest unused part of any limit, on the process's group or on one above it.
pub fn room() -> Option<u64> {
    let process = Process::myself().ok()?;
    room_in(&process.cgroups().ok()?, &process.mountinfo().ok()?)
}

fn room_in(groups: &ProcessCGroups, mounts: &MountInfos) -> Option<u64> {
    let v1 = groups.0.iter().find(|group| group.controllers.iter().any(|it| it == "memory"));
    let (version, group) = match v1 {
        Some(group) => (&V1, group),
        None => (&V2, groups.0.iter().find(|group| group.hierarchy == 0)?),
    };
    let mounts = mounts.0.iter().filter(|mount| mount.fs_type == version.file_system);
    let mut mounts = mounts.filter(|it| v1.is_none() || it.super_options.contains_key("memory"));
    let (top, own) = mounts.find_map(|mount| {
        Some((&mount.mount_point, Path::new(&group.pathname).strip_prefix(&mount.root).ok()?))
    })?;
    own.ancestors().filter_map(|folder| room_of(&top.join(folder), version)).min()
}

/// A group's usage is that of all the groups under it, so siblings are counted.
fn room_of(folder: &Path, version: &Version) -> Option<u64> {
    let read = |name: &str| read_to_string(folder.join(name)).unwrap_or_default();
    let number = |name: &str| read(name).trim().parse::<u64>().ok();
    let limit = version.limits.iter().filter_map(|name| number(name)).min()?;
    let statistics = read("memory.stat");
    let entries = statistics.lines().filter_map(|line| line.split_once(' '));
    let cache = entries.filter(|(key, _)| version.cache.contains(key));
    let cache = cache.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
    Some(limit.saturating_sub(number(version.usage).unwrap_or(0).saturating_sub(cache)))
}

#[cfg(test)]
mod tests {
    use procfs::FromBufRead;

    use super::*;

    #[test]
    fn any_limit_on_a_parent_counts_what_siblings_use_but_not_their_cache() {
        let v1 =
            ("4:memory:/pod/jobs/mine\n0::/", "cgroup cgroup rw,memory", "9223372036854771712");
        let v2 = ("0::/pod/jobs/mine", "cgroup2 cgroup2 rw", "max");
        for (version, limit_file, (groups, system, no_limit)) in
            [(V2, "memory.max", v2), (V2, "memory.high", v2), (V1, "memory.limit_in_bytes", v1)]
        {
            let top = tempfile::tempdir().unwrap();
            let set = |group: &str, limit: &str, usage: &str, cache: u32| {
                let folder = top.path().join(group);
                let statistics = version.cache.map(|key| format!("{key} {cache}\n")).concat();
                std::fs::create_dir_all(&folder).unwrap();
                for (name, text) in [
                    (version.limits[0], "5000"),
                    (limit_file, limit),
                    (version.usage, usage),
                    ("memory.stat", &statistics),
                ] {
                    std::fs::write(folder.join(name), format!("{text}\n")).unwrap();
                }
            };
            let path = top.path().display();
            let mounts = format!("1 0 0:1 / / rw - ext4 x rw\n2 1 0:2 /pod {path} rw - {system}");
            let mounts = MountInfos::from_buf_read(mounts.as_bytes()).unwrap();
            let groups = ProcessCGroups::from_buf_read(groups.as_bytes()).unwrap();
            set("jobs/mine", no_limit, "10", 0);
            set("jobs", "1000", "900", 100);
            assert_eq!(room_in(&groups, &mounts), Some(300), "{limit_file}");
            set("jobs/mine", "50", "10", 0);
            assert_eq!(room_in(&groups, &mounts), Some(40), "{limit_file}");
        }
    }
}
