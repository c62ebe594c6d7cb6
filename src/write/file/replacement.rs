//! A file that is written out of sight and then takes its name in one step.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::close;
use super::links::{folder, links};

#[derive(Debug)]
pub struct Replacement {
    file: File,
    /// On Linux the file has no name yet, so that not even a killed run leaves anything behind.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl Replacement {
    pub fn new(path: &Path) -> io::Result<Self> {
        let path = links(path).last().unwrap_or(path.into());
        if path.is_symlink() {
            return Err(io::Error::other("too many levels of symbolic links"));
        }
        let (file, temporary) = match unnamed::create(folder(&path)) {
            Some(file) => (file, None),
            // Made this way, it has the usual mode and not the private one of temporary files.
            None => {
                let (file, name) =
                    builder().make_in(folder(&path), |name| File::create_new(name))?.into_parts();
                (file, Some(name))
            }
        };
        if let Ok(old) = fs::metadata(&path) {
            // A file that may not be written to may not be replaced either.
            File::options().append(true).open(&path)?;
            #[cfg(unix)]
            keep_owner(&file, &old);
            #[cfg(unix)]
            keep_attributes(&file, &path)?;
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, temporary, path })
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Gives the file its name, once all of it is safely on the disk.
    pub fn publish(self) -> io::Result<()> {
        allowing_unsupported(self.file.sync_all())?;
        let temporary = match self.temporary {
            Some(name) => name,
            None => builder()
                .make_in(folder(&self.path), |name| unnamed::link(&self.file, name))?
                .into_temp_path(),
        };
        close(self.file)?;
        temporary.persist(&self.path)?;
        // A folder may be writable and yet not open for reading.
        File::open(folder(&self.path)).map_or(Ok(()), |it| allowing_unsupported(it.sync_all()))
    }
}

/// Some file systems cannot sync, which is no fault of the data.
fn allowing_unsupported(synced: io::Result<()>) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    synced.or_else(|error| {
        if matches!(error.kind(), InvalidInput | Unsupported) { Ok(()) } else { Err(error) }
    })
}

/// Only root may give a file away, and others only to a group of their own.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

/// Gives `file` the extended attributes of `old`. Its access list must come along, and no other: the
/// mode alone, or the list that the folder hands down, may let more people in.
#[cfg(unix)]
fn keep_attributes(file: &File, old: &Path) -> io::Result<()> {
    use xattr::FileExt;
    const ACCESS_LISTS: [&str; 2] = ["system.posix_acl_access", "system.nfs4_acl"];
    if matches!(file.get_xattr(ACCESS_LISTS[0]), Ok(Some(_))) {
        file.remove_xattr(ACCESS_LISTS[0])?;
    }
    for name in xattr::list(old).into_iter().flatten() {
        let copied = xattr::get(old, &name)
            .and_then(|value| file.set_xattr(&name, &value.unwrap_or_default()));
        if ACCESS_LISTS.iter().any(|list| name == *list) {
            copied?;
        }
    }
    Ok(())
}

fn builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".sudoku-dlx-").suffix(".part");
    builder
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, PathBuf, io};

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// `None` where the file system cannot do it, or the file could not be named later.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
