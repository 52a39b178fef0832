//! Whatever goes wrong, `--in-place` and `-o` leave the old file whole.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process};

use super::{BOARD, Folder, SHOVED_DOWN, words};
use crate::support::{Run, run};

const BOTH_WAYS: [&str; 2] = ["shove down board --in-place", "shove down board -o board"];
const NOBODY: u32 = 65_534;

/// Larger than any buffer, so that some of the result is written before anything can go wrong.
fn large_board() -> String {
    "TETTEETE\nETEETTET\n".repeat(60_000)
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Root may write anything, so it becomes another user, with a copy of the binary within their reach.
fn as_ordinary_user(folder: &Folder, arguments: &str) -> Run {
    if !geteuid().is_root() {
        return folder.slide(arguments);
    }
    let binaries = Folder::with(&[]);
    binaries.shell("cp \"$0\" oddball && chmod 755 . oddball").success();
    let mut command = Command::new(binaries.path("oddball"));
    run(command.args(words(arguments)).current_dir(folder.path("")).uid(NOBODY).gid(NOBODY), "")
}

#[test]
fn a_bad_last_row() {
    let board = large_board() + "TET\n";
    let folder = Folder::with(&[("board", &board)]);
    let streaming = ["orbit board -o new"];
    for arguments in BOTH_WAYS.iter().chain(&streaming) {
        folder.slide(arguments).assert_fails(2, "line 120001, column 4");
        assert!(folder.text("board") == board && folder.names() == ["board"], "{arguments}");
    }
}

/// A limit on the size of files makes a write fail part-way, as a full disk does, without a mount.
#[test]
fn a_disk_that_fills_up() {
    let folder = Folder::with(&[("board", &large_board())]);
    for arguments in BOTH_WAYS {
        let found = folder.shell(&format!("trap '' XFSZ; ulimit -f 400; slide {arguments}"));
        found.assert_fails(2, "cannot write board");
        assert!(folder.text("board") == large_board() && folder.names() == ["board"]);
    }
    if cfg!(target_os = "linux") {
        folder.slide("shove down board -o /dev/full").assert_fails(2, "No space left");
        folder.shell("slide shove down board > /dev/full").assert_fails(2, "cannot write stdout");
    }
}

#[test]
fn a_read_only_folder_or_file() {
    for (folder_mode, file_mode) in [(0o555, 0o666), (0o777, 0o444)] {
        let folder = Folder::with(&[("board", BOARD)]);
        set_mode(&folder, "board", file_mode);
        set_mode(&folder, "", folder_mode);
        for arguments in BOTH_WAYS {
            let found = as_ordinary_user(&folder, arguments);
            found.assert_fails(2, "cannot write board: Permission denied");
            assert!(folder.text("board") == BOARD && folder.names() == ["board"]);
        }
        set_mode(&folder, "", 0o755);
    }
}

fn assert_whole_after_a_kill(folder: &Folder, name: &str, old: &str) {
    assert!(folder.text(name) == old);
    if cfg!(target_os = "linux") {
        assert_eq!(folder.names(), [name]);
    }
}

#[test]
fn a_kill_part_way_through_another_file() {
    for signal in [Signal::KILL, Signal::TERM] {
        let folder = Folder::with(&[("old", BOARD)]);
        let mut child = folder.command("orbit -o old").stdin(Stdio::piped()).spawn().unwrap();
        // A pipe holds far less than this, so by now most of it has been read and listed.
        child.stdin.as_mut().unwrap().write_all(large_board().as_bytes()).unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_whole_after_a_kill(&folder, "old", BOARD);
    }
}

/// The signal for a file that is too large kills the process at a known point in its writing.
#[test]
fn a_kill_part_way_through_the_same_file() {
    for arguments in BOTH_WAYS {
        let folder = Folder::with(&[("board", &large_board())]);
        let found =
            folder.shell(&format!("ulimit -c 0; ulimit -f 400; exec \"$0\" slide {arguments}"));
        assert_eq!(found.code, None);
        assert_whole_after_a_kill(&folder, "board", &large_board());
    }
}

#[test]
fn permissions_and_owners_survive() {
    for (arguments, mode) in BOTH_WAYS.into_iter().zip([0o640, 0o775]) {
        let folder = Folder::with(&[("board", BOARD)]);
        set_mode(&folder, "board", mode);
        if geteuid().is_root() {
            chown(folder.path("board"), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let attributes = || {
            let data = fs::metadata(folder.path("board")).unwrap();
            (data.mode(), data.uid(), data.gid())
        };
        let before = attributes();
        folder.slide(arguments).success();
        assert_eq!((attributes(), &*folder.text("board")), (before, SHOVED_DOWN));
    }
}

#[test]
fn a_new_file_follows_the_umask() {
    let folder = Folder::with(&[("board", BOARD)]);
    folder.shell("umask 027; slide shove down board -o new").success();
    assert_eq!(fs::metadata(folder.path("new")).unwrap().mode() & 0o777, 0o640);
}

#[test]
fn symbolic_links_survive() {
    for arguments in BOTH_WAYS {
        let folder = Folder::with(&[("real", BOARD)]);
        fs::create_dir(folder.path("inner")).unwrap();
        let links = [("board", "inner/link"), ("inner/link", "../real"), ("dangling", "inner/new")];
        links.iter().for_each(|(link, target)| symlink(target, folder.path(link)).unwrap());
        folder.slide(arguments).success();
        folder.slide("shove down real -o dangling").success();
        assert_eq!([folder.text("real"), folder.text("inner/new")], [SHOVED_DOWN; 2]);
        assert!(links.iter().all(|(link, _)| folder.path(link).is_symlink()));
    }
}

#[test]
fn a_log_behind_dev_stdout_is_added_to() {
    let folder = Folder::with(&[("board", BOARD), ("log", "before\n")]);
    folder.shell("slide shove down board -o /dev/stdout >> log").success();
    assert_eq!(folder.text("log"), format!("before\n{SHOVED_DOWN}"));
}
