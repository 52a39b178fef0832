//! `shove`, `orbit`, `build`, `read` and `blocks`, used well and used badly.

use oddball_slide::Solution;

use super::{BOARD, Folder, SHOVED_DOWN, slide, words};
use crate::support::{command, run};

#[test]
fn a_board_comes_from_stdin_or_a_file_and_goes_to_stdout_or_a_file() {
    assert_eq!(slide("shove down", BOARD).success(), SHOVED_DOWN);
    assert_eq!(slide("shove 2 - -o -", BOARD).success(), SHOVED_DOWN);
    let folder = Folder::with(&[("board", BOARD)]);
    assert_eq!(folder.slide("shove D board -o new").success(), "");
    assert_eq!((folder.text("board"), folder.text("new")), (BOARD.into(), SHOVED_DOWN.into()));
    assert_eq!(folder.slide("shove down board --in-place").success(), "");
    assert_eq!(folder.text("board"), SHOVED_DOWN);
}

#[test]
fn a_long_list_of_moves_is_taken() {
    let moves = "r,d,l,u,".repeat(3000) + "right";
    assert_eq!(slide(&format!("shove {moves}"), BOARD).success(), "TTT\nETT\nEET\n");
}

#[test]
fn every_vector_level_gives_the_same_board() {
    // Row y has y tiles, spread out, and so column x has as many as there are y above its rank.
    let (width, height) = (301, 300);
    let text = |is_tile: &dyn Fn(usize, usize) -> bool| -> String {
        let row = |y| (0..width).map(move |x| if is_tile(x, y) { 'T' } else { 'E' }).chain(['\n']);
        (0..height).flat_map(row).collect()
    };
    let board = text(&|x, y| x * 5 % width < y);
    let up = text(&|x, y| x * 5 % width < height - 1 - y);
    let left = text(&|x, y| x < y);
    for (name, _) in oddball_simd::levels() {
        for (arguments, expected) in [("shove up", &up), ("shove left", &left)] {
            let found = run(command(&words(arguments)).env("ODDBALL_SIMD", name), &board);
            assert!(found.success() == expected, "{arguments} on {name}");
        }
    }
}

#[test]
fn an_orbit_lists_each_board_once() {
    assert_eq!(slide("orbit", "ETE").success(), "start\nETE\n\nleft\nTEE\n\nright\nEET\n");
    assert_eq!(slide("orbit", "TT\nTT").success(), "start\nTT\nTT\n");
    assert_eq!(slide("orbit examples/board-13.txt", "").success().split("\n\n").count(), 13);
}

#[test]
fn tall_blocks_are_built_shoved_and_read() {
    let folder = Folder::with(&[("t", "ab\nc"), ("e", "\n.\n"), ("board", "TE\nET")]);
    let pair = "--tile t --empty e --width 3";
    folder.slide(&format!("build board {pair} -o program")).success();
    assert_eq!(folder.text("program"), "ab    \nc  .  \n   ab \n.  c  \n");
    folder.slide(&format!("shove up program --in-place {pair} --no-last-newline")).success();
    assert_eq!(folder.text("program"), "ab ab \nc  c  \n      \n.  .  ");
    assert_eq!(folder.slide(&format!("read program {pair}")).success(), "TT\nEE\n");
}

#[test]
fn the_shipped_pairs_are_listed_and_within_their_bounds() {
    let listing = slide("blocks", "");
    for (name, bound) in [("rust", 277), ("c", 155), ("python", 143), ("perl", 90)] {
        let line = listing.success().lines().find(|line| line.starts_with(name)).unwrap();
        assert!(line.ends_with(Solution::named(name).unwrap().command()), "{line}");
        let area: usize = line.split_whitespace().nth(2).unwrap().parse().unwrap();
        assert!(area <= bound, "{line}");
        let program = slide(&format!("build --blocks {name}"), BOARD).stdout;
        assert_eq!(program.iter().filter(|&&byte| byte != b'\n').count(), 9 * area);
        let shoved = slide(&format!("shove down --blocks {name}"), program).stdout;
        assert_eq!(slide(&format!("read --blocks {name}"), shoved).success(), SHOVED_DOWN);
    }
}

#[test]
fn mistakes_are_named_and_give_no_output() {
    let folder = Folder::with(&[("bad", "TT\nTx"), ("t", "T"), ("e", "E"), ("tab", "a\n\tb")]);
    let cases = [
        ("shove up bad", "bad, line 2, column 2: `x` is not a cell"),
        ("orbit bad", "bad, line 2, column 2: `x` is not a cell"),
        ("read bad --tile t --empty e", "line 2, column 2: cell 2 of row 2 matches neither block"),
        ("shove up", "stdin, line 1, column 1: there is no board"),
        ("shove up,dwon t", "`dwon` is not a move"),
        ("shove up absent", "cannot read absent"),
        ("shove up .", "cannot read ."),
        ("shove up t -o absent/new", "cannot write absent/new"),
        ("shove up --in-place", "<FILE>"),
        ("shove up - --in-place", "--in-place needs a regular file"),
        ("shove up t --in-place -o new", "cannot be used with"),
        ("build t", "say which blocks"),
        ("build t --blocks cobol", "possible values: rust, c, python, perl"),
        ("build t --tile t", "--empty"),
        ("build t --blocks c --tile t --empty e", "cannot be used with"),
        ("build t --blocks c --width 500", "cannot be used with"),
        ("shove up t --no-last-newline", "--blocks"),
        ("build t --tile t --empty t", "the two blocks are the same"),
        ("build t --tile t --empty tab", "tab:2:1"),
    ];
    for (arguments, message) in cases {
        let found = folder.slide(arguments);
        found.assert_fails(2, message);
        assert_eq!(found.stdout, b"", "{arguments}");
    }
}

#[test]
fn a_program_with_two_readings_gets_a_warning_and_is_not_replaced() {
    let folder =
        Folder::with(&[("t", ".\n \n"), ("e", " \n.\n"), ("exact", ".\n \n"), ("p", "\n.\n \n")]);
    let with_blocks = |arguments: &str| folder.slide(&format!("{arguments} --tile t --empty e"));
    let exact = with_blocks("read exact");
    assert_eq!((exact.success(), &*exact.stderr), ("T\n", ""));
    for arguments in ["read p", "shove u p", "shove u p --format svg", "link u p --base http://a/"]
    {
        with_blocks(arguments).assert_fails(0, "p, line 2: two readings are possible");
    }
    with_blocks("shove u p --in-place").assert_fails(2, "two readings");
    assert_eq!(folder.text("p"), "\n.\n \n");
}

#[test]
fn a_shipped_pair_is_posted_with_its_command_and_its_shortfall() {
    let perl = slide("post --blocks perl", "");
    let tile = slide("build --blocks perl", "T");
    assert!(perl.success().starts_with("# Perl 5, 90×1 = 90\n"), "{perl:?}");
    assert!(perl.success().contains(tile.success()) && perl.success().contains("\nperl p.pl\n"));
    assert!(perl.success().ends_with("\nIt rewrites its own file.\n"), "{perl:?}");
    assert_eq!(perl.stderr, "");
    assert!(slide("post --blocks python", "").success().contains("It writes the file a or b. "));
    let rust = slide("post --blocks rust", "");
    assert!(rust.success().contains("4 GiB") && rust.stderr.contains("not meet every rule"));
}

#[test]
fn ones_own_pair_is_posted_whole() {
    let folder = Folder::with(&[("t", "\nab\n"), ("e", "\n\n")]);
    folder.slide("post --tile t --empty e").assert_fails(2, "--language");
    let options = "--language Toy --no-last-newline --base https://example.org/";
    let post = folder.slide(&format!("post --tile t --empty e {options}"));
    for part in ["# Toy, 2×2 = 4", "```\n  \nab\n```", "```\n  \n  \n```", "no newline", "#slide/"]
    {
        assert!(post.success().contains(part), "no {part:?} in {post:?}");
    }
}
