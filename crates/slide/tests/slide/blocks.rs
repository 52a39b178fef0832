//! Pairs of blocks, and the programs that they spell.

use oddball_slide::{Blocks, Board, MAX_SIDE, Solution, stream};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::string::string_regex;

use crate::model::{self, Trickle, grids, letters, moves, seeded, spell};

type Lines = Vec<String>;

/// Small blocks of few characters, so that they share lines and many are blank.
fn pairs() -> impl Strategy<Value = (Lines, Lines)> {
    let pair = (1..4usize, 1..4usize).prop_flat_map(|(width, height)| {
        let block = || vec(string_regex(&format!("[a b]{{{width}}}")).unwrap(), height);
        (block(), block())
    });
    pair.prop_filter("the blocks must differ", |(tile, empty)| tile != empty)
}

fn parse(tile: &Lines, empty: &Lines) -> Blocks {
    Blocks::parse(&tile.join("\n"), &empty.join("\n"), None).unwrap()
}

fn read(blocks: &Blocks, program: &str, step: usize) -> String {
    Board::read(Trickle(program.as_bytes(), step), Some(blocks), MAX_SIDE)
        .map_or_else(|error| error.to_string(), |board| board.to_string())
}

#[test]
fn every_line_of_a_block_counts_and_is_padded() {
    let board = "TE".parse().unwrap();
    let blocks = Blocks::parse("ab\r\n\r\n", "\nc", None).unwrap();
    assert_eq!((blocks.width(), blocks.height(), blocks.area()), (2, 2, 4));
    assert_eq!(blocks.build(&board), "ab  \n  c \n");
    let wider = Blocks::parse("ab", "c", Some(3)).unwrap().with_last_newline(false);
    assert_eq!(wider.build(&board), "ab c  ");
}

#[test]
fn the_static_rules_are_checked() {
    let cases = [
        ("a\tb", "c", None, "in the tile block: a tab is not printable ASCII"),
        ("a", "é", None, "in the empty block: `é` (U+00E9) is not printable ASCII"),
        ("", "a", None, "in the tile block: the block has no lines"),
        ("a\n\n", "b\n", None, "the tile has 2 lines and the empty block has 1"),
        ("a ", "a", None, "the two blocks are the same"),
        ("\n", "\n", None, "the two blocks are the same"),
        ("abc", "d", Some(2), "this line has 3 characters, but the width is 2"),
        ("a\nb", "c\nd", Some(usize::MAX), "the limit is an area of 1048576"),
    ];
    for (tile, empty, width, expected) in cases {
        let found = Blocks::parse(tile, empty, width).unwrap_err().to_string();
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn a_fault_in_a_program_is_named_with_its_place() {
    let blocks = Blocks::parse("ab\ncd", "ax\nyz", None).unwrap();
    let cases = [
        ("aba?\ncdcd", "line 1, column 4: cell 2 of row 1 matches neither block"),
        ("abab\ncdyz", "line 2, column 3: cell 2 of row 1 matches neither block"),
        ("abab\ncdc", "line 2, column 4: cell 2 of row 1 matches neither block: the line ends"),
        ("ab\ncdcd", "line 2, column 3: this line is longer than the first line of its row"),
        ("ab\ncd\nab", "line 4, column 1: the last row has 1 line, but the blocks have 2"),
        ("ab\ncd\nabab\ncdcd", "line 3, column 3: this row is longer than the first"),
        ("abab\ncdcd\nab\ncd", "line 4, column 3: this row has 1 cell, but the first has 2"),
        ("ab\ncd\n\nab\ncd", "line 3, column 1: there is an empty line inside the board"),
        ("  ab\n  cd", "line 1, column 1: cell 1 of row 1 matches neither block"),
        ("\n", "line 1, column 1: there is no board"),
    ];
    for (program, expected) in cases {
        let found = read(&blocks, program, 99);
        assert!(found.starts_with(expected), "{program:?}: {found}");
    }
}

#[test]
fn a_program_that_does_not_start_with_a_shipped_block_is_pointed_to_the_upgrade_step() {
    let is_pointed = |blocks: &Blocks, program: &str| {
        let found = read(blocks, program, 99);
        assert!(found.contains("matches neither block"), "{found}");
        found.contains("give that release's blocks as files")
    };
    for solution in Solution::ALL {
        let blocks = solution.blocks();
        let [tile, _] = blocks.texts();
        let other = format!("{}?{}", &tile[..40], &tile[40..]);
        assert!(is_pointed(&blocks, &other));
        assert!(is_pointed(&blocks.clone().with_last_newline(false), &other));
        // A program that starts with today's block is damaged, not old.
        assert!(!is_pointed(&blocks, &format!("{tile}{other}")));
        assert!(!is_pointed(&blocks, &tile.replace('\n', &other)));
    }
    assert!(!is_pointed(&Blocks::parse("ab", "cd", None).unwrap(), "ax\n"));
}

#[test]
fn beside_a_blank_block_no_space_is_guessed() {
    let blocks = Blocks::parse("##", "\n", None).unwrap();
    assert_eq!(read(&blocks, "    \n##  \n", 99), "EE\nTE\n");
    for program in ["\n##\n", "##\n\n", "## \n"] {
        assert!(read(&blocks, program, 99).contains("every space and every line counts"));
    }
}

#[test]
fn empty_lines_around_a_program_are_ignored() {
    let blocks = Blocks::parse("\na\n\n", "\nb\n\n", None).unwrap();
    for program in ["ab\n\n\nba", "\n\n\nab  \n\n\nba\n\n\n\n"] {
        assert_eq!(read(&blocks, program, 99), "TE\nET\n");
    }
}

#[test]
fn two_readings_are_noted_unless_the_text_is_exact() {
    let blocks = Blocks::parse(".\n \n", " \n.\n", None).unwrap();
    for (program, board, is_noted) in [
        (".\n \n", "T\n", false),
        ("\n.\n", "E\n", false),
        ("\n.\n \n", "E\n", true),
        ("\n\n.\n", "E\n", true),
        (".\n", "T\n", true),
        // These fit in one way only.
        (". \n .\n\n", "TE\n", false),
        ("\n\n.\n.\n", "E\nT\n", false),
    ] {
        let (found, ambiguity) = Board::read_noting(program.as_bytes(), Some(&blocks), 9).unwrap();
        assert_eq!(
            (found.to_string(), ambiguity.is_some()),
            (board.into(), is_noted),
            "{program:?}"
        );
    }
    assert!(read(&blocks, "\n. \n .\n", 99).contains("empty lines added or stripped"));
}

#[test]
fn the_last_newline_is_dropped_however_long_the_program() {
    let blocks = Blocks::parse("ab", "cd", None).unwrap().with_last_newline(false);
    for width in [65_535, 65_536, 65_537] {
        assert_eq!(blocks.build(&Board::from_fn(width, 1, |_, _| true)), "ab".repeat(width));
    }
}

#[test]
fn blocks_of_any_width_cross_the_ends_of_buffers() {
    for width in [1, 3, 7, 8, 15, 16, 17, 100] {
        let [tile, empty] = ["T", "E"].map(|last| vec!["-".repeat(width - 1) + last]);
        let row = |y: usize| (0..100_000 / width).map(|x| x * x % 7 < y + 2).collect();
        let grid = (0..3).map(row).collect();
        let (blocks, program) = (parse(&tile, &empty), spell(&grid, &tile, &empty));
        assert!(blocks.build(&letters(&grid).parse().unwrap()) == program, "{width}");
        assert!(read(&blocks, &program, usize::MAX) == letters(&grid), "{width}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn programs_are_built_read_and_shoved_as_the_model_says(
        (tile, empty) in pairs(), grid in grids(4, 4), moves in moves(), step in 1..9usize,
    ) {
        let (blocks, program) = (parse(&tile, &empty), spell(&grid, &tile, &empty));
        let (mut built, mut board, mut shoved) = (Vec::new(), Vec::new(), Vec::new());
        stream::build(&blocks, letters(&grid).as_bytes(), &mut built)?;
        prop_assert_eq!(&String::from_utf8(built)?, &program);
        stream::read(&blocks, Trickle(program.as_bytes(), step), &mut board)?;
        prop_assert_eq!(String::from_utf8(board)?, letters(&grid));
        stream::shove(&moves, Some(&blocks), program.as_bytes(), &mut shoved)?;
        let expected = moves.iter().fold(grid, |grid, &next| model::shove(&grid, next));
        prop_assert_eq!(String::from_utf8(shoved)?, spell(&expected, &tile, &empty));
    }

    #[test]
    fn an_editor_may_strip_or_add_spaces(
        (tile, empty) in pairs(), grid in grids(4, 4), line_end in " {0,4}\r?\n", step in 1..9usize,
    ) {
        prop_assume!([&tile, &empty].iter().all(|block| !block.concat().trim().is_empty()));
        let program = spell(&grid, &tile, &empty);
        let saved: Vec<_> = program.trim_end().lines().map(str::trim_end).collect();
        prop_assert_eq!(read(&parse(&tile, &empty), &saved.join(&line_end), step), letters(&grid));
    }

    /// Only a text that is exactly some board's program is taken at its word.
    #[test]
    fn empty_lines_around_a_program_never_change_its_board_in_silence(
        (tile, empty) in pairs(), grid in grids(2, 3), before in "\n{0,4}", after in "\n{1,4}",
    ) {
        prop_assume!([&tile, &empty].iter().all(|block| !block.concat().trim().is_empty()));
        let (blocks, program) = (parse(&tile, &empty), spell(&grid, &tile, &empty));
        let stripped = |text: &str| -> Lines { text.lines().map(|it| it.trim_end().into()).collect() };
        prop_assert_eq!(Board::read_noting(program.as_bytes(), Some(&blocks), 9)?.1, None);
        let text = before + stripped(&program).join("\n").trim_matches('\n') + &after;
        if let Ok((board, None)) = Board::read_noting(text.as_bytes(), Some(&blocks), 9) {
            let is_exact = stripped(&blocks.build(&board)) == stripped(&text);
            prop_assert!(is_exact || board.to_string() == letters(&grid));
        }
    }

    /// Bytes that come one at a time never take the fast path for runs of cells.
    #[test]
    fn how_a_program_is_cut_changes_nothing(
        (tile, empty) in pairs(), grid in grids(5, 3), at: usize, typo in "[ab \n]{0,4}",
    ) {
        let (blocks, mut program) = (parse(&tile, &empty), spell(&grid, &tile, &empty));
        let at = at % program.len();
        program.replace_range(at..=at, &typo);
        prop_assert_eq!(read(&blocks, &program, 1), read(&blocks, &program, 999));
    }

    #[test]
    fn whatever_is_accepted_is_the_text_of_its_board(
        (tile, empty) in pairs(), grid in grids(3, 3), at: usize, typo in "[ab \n]{0,2}",
    ) {
        let (blocks, mut program) = (parse(&tile, &empty), spell(&grid, &tile, &empty));
        let at = at % program.len();
        program.replace_range(at..=at, &typo);
        let visible = |text: &str| -> Lines {
            let lines = text.trim_end().lines().map(|line| line.trim_end().to_string());
            lines.skip_while(String::is_empty).collect()
        };
        if let Ok(board) = blocks.read(&program) {
            prop_assert_eq!(visible(&blocks.build(&board)), visible(&program));
        }
    }
}
