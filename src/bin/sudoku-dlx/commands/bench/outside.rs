//! Timing a solver as a process, from a file to a file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use super::contestant::RunFailure;
use crate::figures::duration;

/// How often a run is checked against its limits. Its end is noticed at once, not by polling.
pub const POLL: Duration = Duration::from_millis(50);

pub fn hung(time: Duration) -> RunFailure {
    RunFailure::Hung(format!(
        "stopped after {}; --timeout allows more",
        duration(time.as_secs_f64())
    ))
}

/// `path` as one word for the shell.
pub fn quoted(path: &Path) -> String {
    match cfg!(windows) {
        true => format!("\"{}\"", path.display()),
        false => format!("'{}'", path.display().to_string().replace('\'', r"'\''")),
    }
}

/// Runs `command` on `puzzles`, and if `judge` accepts what it wrote, returns the time.
pub fn run(
    command: &str,
    puzzles: &[u8],
    limit: Option<Duration>,
    interrupted: &AtomicBool,
    judge: impl Fn(&str) -> Result<(), String>,
) -> io::Result<Result<Duration, RunFailure>> {
    let folder = tempfile::tempdir()?;
    let [input, output, log] =
        ["puzzles.txt", "answers.txt", "errors.txt"].map(|name| folder.path().join(name));
    fs::write(&input, puzzles)?;
    let mut shell =
        shell(&command.replace("{in}", &quoted(&input)).replace("{out}", &quoted(&output)));
    shell.stdin(if command.contains("{in}") { Stdio::null() } else { File::open(&input)?.into() });
    shell.stdout(if command.contains("{out}") {
        Stdio::null()
    } else {
        File::create(&output)?.into()
    });
    shell.stderr(File::create(&log)?);

    let start = Instant::now();
    let mut child = shell.spawn()?;
    let (group, (sender, ended)) = (ProcessGroup(child.id()), channel());
    std::thread::Builder::new()
        .spawn(move || sender.send(child.wait().map(|status| (status, start.elapsed()))).is_ok())?;
    let most_bytes = 20 * puzzles.len() as u64 + (1 << 20);
    let is_flooding = || {
        [&output, &log]
            .iter()
            .any(|path| fs::metadata(path).is_ok_and(|file| file.len() > most_bytes))
    };
    let (status, time) = loop {
        let end = ended.recv_timeout(POLL);
        if is_flooding() {
            return Ok(Err(RunFailure::Wrong("far more output than answers".into())));
        } else if let Ok(end) = end {
            break end?;
        } else if interrupted.load(Relaxed) || limit.is_some_and(|limit| start.elapsed() > limit) {
            return Ok(Err(hung(start.elapsed())));
        }
    };
    drop(group);

    let verdict = judge(&String::from_utf8_lossy(&fs::read(&output).unwrap_or_default()));
    Ok(match (status.code(), verdict) {
        // Some solvers exit with status 1 if a puzzle has no solution or several.
        (Some(0 | 1), Ok(())) => Ok(time),
        (Some(0), Err(fault)) => Err(RunFailure::Wrong(fault)),
        _ => Err(RunFailure::Crashed(format!("{status}{}", first_error_line(&log)?))),
    })
}

fn first_error_line(log: &Path) -> io::Result<String> {
    let mut start = Vec::new();
    File::open(log)?.take(200).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    Ok(start.trim().lines().next().map(|line| format!("; {line}")).unwrap_or_default())
}

/// A process and its descendants, which are killed when this is dropped.
struct ProcessGroup(u32);

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // The kill fails if every process has already exited, which is the usual case.
        _ = Pid::from_raw(self.0 as i32).map(|group| kill_process_group(group, Signal::KILL));
    }
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command}\""));
    shell
}

#[cfg(windows)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.0.to_string()]).output();
    }
}
