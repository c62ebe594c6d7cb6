//! A file that is written out of sight and then takes its name in one step.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

const MOST_LINKS: usize = 40;

pub struct Draft {
    file: File,
    /// On Linux the file has no name yet, so that not even a killed run leaves anything behind.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let path = follow_links(path)?;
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
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, temporary, path })
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub fn publish(self) -> io::Result<()> {
        let temporary = match self.temporary {
            Some(name) => name,
            None => builder()
                .make_in(folder(&self.path), |name| unnamed::link(&self.file, name))?
                .into_temp_path(),
        };
        drop(self.file);
        Ok(temporary.persist(&self.path)?)
    }
}

fn builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".sudoku-dlx-").suffix(".part");
    builder
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
}

/// The file that a symbolic link leads to, whether or not it exists.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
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
