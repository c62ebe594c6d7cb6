//! What the name of an output leads to: a file behind symbolic links, or an open descriptor.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

const MOST_LINKS: usize = 40;

pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
}

/// `path`, and each path that its symbolic links lead to. The last need not exist.
pub fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |path: &PathBuf| Some(folder(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS)
}

/// The descriptor of this process that `path` names, as `/dev/fd/3` and `/dev/stdout` do.
pub fn descriptor(path: &Path) -> Option<i32> {
    let own = fs::canonicalize("/dev/fd").ok()?;
    let link = links(path).find(|link| fs::canonicalize(folder(link)).is_ok_and(|it| it == own))?;
    link.file_name()?.to_str()?.parse().ok()
}

/// A handle that writes where the descriptor `number` does.
pub fn duplicate(number: i32) -> io::Result<File> {
    let path = PathBuf::from(format!("/dev/fd/{number}"));
    fs::metadata(&path)?;
    // On Linux, opening that path opens the file anew, with a position of its own.
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};
        let process = pidfd_open(getpid(), PidfdFlags::empty());
        if let Ok(copy) = process.and_then(|it| pidfd_getfd(it, number, PidfdGetfdFlags::empty())) {
            return Ok(copy.into());
        }
    }
    File::options().append(true).open(path)
}
