//! Rules behind cases and texts, and the answers that come from them.

use oddball_cubically::cases::{Case, Cases, Tolerance};
use oddball_cubically::{Io, Program, Stepper, Template};
use oddball_cubically_golf::{Goal, Golfer, Options, Stages};
use oddball_cubically_ir::statements::Interpreter;

fn finished(goal: Goal, stages: Stages, width: usize) -> Golfer {
    let mut golfer = Golfer::new(goal, &Options { stages, width, ..Options::default() }).unwrap();
    while !golfer.is_finished() {
        golfer.advance(1_000_000);
    }
    golfer
}

/// What the answer prints, without white space at its end.
fn printed(golfer: &Golfer, input: &str) -> String {
    let program = Program::parse(&golfer.best().unwrap().code).unwrap();
    let (mut input, mut output) = (input.as_bytes(), Vec::new());
    let mut stepper = Stepper::new(&program, Default::default());
    let _ = stepper.run(&mut Io::new(&mut input, &mut output), 10_000_000).unwrap();
    String::from_utf8(output).unwrap().trim_end().into()
}

fn goal(inputs: &[&str], function: impl Fn(&str) -> String) -> Goal {
    let cases = inputs.iter().map(|&input| Case::output(input, function(input)));
    Goal::cases(Cases::new(cases.collect(), Tolerance::default()).unwrap())
}

fn numbers(input: &str) -> Vec<i32> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// The rule is found from the cases alone, and then held to inputs that it has not seen.
#[track_caller]
fn generalises(given: &[&str], unseen: &[&str], function: impl Fn(&str) -> String) {
    let rule = finished(goal(given, &function), Stages::Rules, 100).rule().expect("no rule");
    assert!(rule.is_sure(), "{rule}");
    let mut interpreter = Interpreter::new(&rule.program);
    for input in unseen {
        let output = interpreter.run(input.as_bytes(), 1_000_000).map(String::from_utf8_lossy);
        assert_eq!(output.unwrap().trim_end_matches('\n'), function(input), "{input}\n{rule}");
    }
}

#[track_caller]
fn of_one(given: &[i32], unseen: &[i32], function: fn(i32) -> String) {
    let [given, unseen] = [given, unseen].map(|all| joined(all, " "));
    let [given, unseen] = [&given, &unseen].map(|all| Vec::from_iter(all.split(' ')));
    generalises(&given, &unseen, |input| function(numbers(input)[0]));
}

#[test]
fn constants_are_solved_for() {
    of_one(&[1, 4, 9, 12, 30, 31], &[2, 77], |n| (37 * n * n - 1234).to_string());
    let pairs = ["3 4", "10 2", "7 7", "1 30", "25 8", "6 19", "40 41"];
    generalises(&pairs, &["9 5", "2 90"], |it| {
        (numbers(it)[0] * 19 - numbers(it)[1] * 45).to_string()
    });
}

#[test]
fn a_condition_chooses_between_values_or_words() {
    let given = [1, 2, 3, 6, 7, 10, 13, 16, 21, 22, 27, 40, 44, 45, 51, 58, 63, 70, 81, 92];
    of_one(&given, &[5, 98], |n| (if n % 2 == 0 { n / 2 } else { 3 * n + 1 }).to_string());
    of_one(&given, &[9, 11], |n| (if n % 3 == 0 { "foo" } else { "quux" }).into());
}

#[test]
fn a_loop_goes_over_prime_factors() {
    of_one(&[2, 6, 8, 9, 12, 15, 20, 35, 49, 60, 77, 90, 121], &[64, 210, 97], |n| {
        let (mut rest, mut sum) = (n, 0);
        for factor in 2..=n {
            while rest % factor == 0 {
                (rest, sum) = (rest / factor, sum + factor * factor);
            }
        }
        sum.to_string()
    });
}

#[test]
fn a_sequence_may_have_gaps() {
    let given = Vec::from_iter((0..20).filter(|n| n % 4 != 3));
    of_one(&given, &[3, 15, 21], |n| {
        (0..n).fold((3, 7), |(a, b), _| (b, b + 2 * a - 5)).0.to_string()
    });
}

#[test]
fn a_sequence_may_lack_its_first_terms() {
    let given = Vec::from_iter((2..24).filter(|n| n % 6 != 5));
    of_one(&given, &[0, 1, 30], |n| {
        let digit_sum = |n: i32| n / 10 + n % 10;
        (0..n).fold((0, 1), |(a, b), _| (b, digit_sum(a) + digit_sum(b))).0.to_string()
    });
}

#[test]
fn numbers_on_lines_of_their_own_may_be_a_list() {
    let given = ["3\n4\n5", "9\n1\n2", "7\n30\n8", "12\n12\n60", "41\n5\n17", "2\n25\n90"];
    generalises(&given, &["8\n3\n50", "70\n6\n1"], |it| {
        (numbers(it).iter().sum::<i32>() - numbers(it).iter().max().unwrap()).to_string()
    });
}

#[test]
fn a_line_may_have_a_number_and_then_a_text() {
    let given = ["2 rubik", "0 cube", "5 oddball", "3 a b cd", "1 feed", "4 twisty", "6 puzzles"];
    let unseen = ["12 a much longer line of text", "0 7 up"];
    let without = |it: &str| {
        let (place, text) = it.split_once(' ').unwrap();
        let place: usize = place.parse().unwrap();
        [&text[..place], &text[place + 1..]].concat()
    };
    generalises(&given, &unseen, without);
    let golfer = finished(goal(&given, without), Stages::Rules, 100);
    assert_eq!(unseen.map(|it| printed(&golfer, it)), unseen.map(without));
    // Reading the number digit by digit would take about 90.
    assert!(golfer.best_length().unwrap() < 60, "{:?}", golfer.best());
}

#[test]
fn characters_are_told_apart_by_their_class() {
    let given = ["Rubik's cube", "oddball", "EQUATION", "twisty puzzle", "a magic 15 square"];
    let is_vowel = |c: &char| "aeiouAEIOU".contains(*c);
    generalises(&given, &["Jinx, by Jove!"], |it| it.chars().filter(|c| !is_vowel(c)).collect());
    generalises(&given, &["Jinx, by Jove!"], str::to_uppercase);
}

#[test]
fn each_item_may_be_printed_several_times() {
    let given = ["3\ncube", "1\ntwist", "5\nball", "2\nodd", "7\nq", "4\nrubik", "9\nup"];
    generalises(&given, &["12\nfeed"], |it| {
        let (count, text) = it.split_once('\n').unwrap();
        text.chars().map(|c| c.to_string().repeat(count.parse().unwrap())).collect()
    });
}

#[test]
fn a_number_is_taken_apart() {
    of_one(&[2, 12, 35, 49, 60, 77, 90, 97, 128], &[64, 210, 13], |mut n| {
        let factors = std::iter::from_fn(|| (2..=n).find(|d| n % d == 0).inspect(|d| n /= d));
        joined(factors, " ")
    });
    of_one(&[7, 12, 38, 45, 64, 99, 127], &[1, 200], |n| {
        joined((0..9).rev().map(|bit| n & 1 << bit).filter(|&it| it > 0), "+")
    });
    of_one(&[7, 12, 38, 405, 999, 2718, 64_053], &[123_456], |n| {
        joined(n.to_string().chars(), " ")
    });
}

#[test]
fn lists_may_all_start_or_end_alike() {
    for order in [|_, at| at, |n, at| n + 1 - at] as [fn(i32, i32) -> i32; 2] {
        let lines =
            |it: &str| joined((1..=numbers(it)[0]).map(|at| order(numbers(it)[0], at)), "\n");
        let goal = goal(&["1", "3", "4", "7", "12"], |it| lines(it) + "\n");
        assert_eq!(printed(&finished(goal, Stages::Rules, 100), "25"), lines("25"));
    }
}

#[test]
fn loops_go_over_ranges_digits_and_earlier_terms() {
    of_one(&[1, 2, 3, 4, 5, 6, 7], &[8, 9], |n| {
        (1..=n as u32).map(|i| i.pow(i)).sum::<u32>().to_string()
    });
    of_one(&[7, 12, 38, 405, 999, 2718, 64], &[55, 8191], |n| {
        n.to_string().bytes().map(|digit| i32::from(digit - b'0').pow(2)).sum::<i32>().to_string()
    });
    of_one(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], &[10, 15], |n| {
        (0..n).fold((0, 1), |(a, b), _| (b, 2 * b + a)).0.to_string()
    });
}

#[test]
fn lists_and_texts_are_folded_mapped_and_filtered() {
    let lists =
        ["3 1 4", "15", "9 26 5 35", "8 9 7 93 2", "38 4 62 64 33", "83 27 95 2 88 41 97 16"];
    let unseen = ["6 28 31 85", "2"];
    generalises(&lists, &unseen, |it| numbers(it).iter().map(|x| x * x).sum::<i32>().to_string());
    generalises(&lists, &unseen, |it| joined(numbers(it).iter().map(|x| 3 * x + 1), ","));
    generalises(&lists, &unseen, |it| joined(numbers(it).iter().filter(|&x| x % 2 == 0), " "));
    let words = ["cube", "oddball", "q", "rubik"];
    generalises(&words, &["twist"], str::to_uppercase);
    generalises(&words, &["twist"], |it| it.chars().flat_map(|c| [c, c]).collect());
}

#[test]
fn an_output_may_be_a_list_or_a_picture() {
    of_one(&[6, 7, 12, 25, 30], &[28, 1], |n| joined((1..=n).filter(|d| n % d == 0), " "));
    of_one(&[1, 3, 4, 6, 9], &[2, 12], |n| {
        joined((1..=n as usize).map(|row| "#".repeat(row)), "\n")
    });
}

#[test]
fn a_text_has_a_rule_with_a_property_a_grid_or_an_exception() {
    let primes = (2..100).filter(|n| (2..*n).all(|d| n % d != 0));
    let even_bits = (0..=50_u32).filter(|n| n.count_ones() % 2 == 0);
    let grid = (0..12).map(|row| joined((0..12).map(|column| row ^ column), " "));
    let squares = (1..=50).map(|n| n * n + i32::from(n == 23));
    let fizzbuzz = (1..=100).map(|n| match (n % 7, n % 47) {
        (0, _) => "Fizz".to_string(),
        (_, 0) => "Buzz".to_string(),
        _ => n.to_string(),
    });
    let texts = [
        // Neither a loop over only the first half, nor a helper that happens to single out 47 and 94.
        (joined(fizzbuzz, "\n"), "i % 47"),
        (joined(primes, "\n"), "is_prime(i)"),
        (joined(even_bits, "\n"), "bit_count(i)"),
        (joined(grid, "\n"), " ^ "),
        (joined(squares, "\n"), "530 if i == 23"),
        (joined((0..9).map(|gap| joined('a'..='h', &" ".repeat(gap))), "\n"), "for k in"),
    ];
    for (text, part) in texts {
        let rule = finished(Goal::text(text), Stages::Rules, 100).rule().expect(part).to_string();
        assert!(rule.contains(part), "{rule}");
    }
}

#[test]
fn values_with_no_pattern_get_no_rule() {
    let cases = "1 -> 8121\n2 -> 77\n3 -> 40193\n4 -> 5\n5 -> 962\n6 -> 31777\n7 -> 204";
    assert!(finished(Goal::cases(cases.parse().unwrap()), Stages::Rules, 20).rule().is_none());
}

#[test]
fn an_answer_must_agree_with_the_rule_unless_it_may_fit_the_cases() {
    let cases = "-7 -> 7\n-250 -> 250\n-31 -> 31\n-4000 -> 4000\n-96 -> 96\n-1 -> 1";
    let goal = Goal::cases(cases.parse().unwrap());
    let held = finished(goal.clone(), Stages::All, 20);
    assert!(held.check("$:0-7%").is_ok() && held.guesses().is_none());
    // This also fits, but gives 0 for −9, whose negative is the sum of face 1.
    let by_chance = "$:0-7=1?{:0%&}:0-7%";
    assert!(held.check(by_chance).is_err());
    let fitted = finished(Goal { fit_cases: true, ..goal }, Stages::All, 20);
    assert!(fitted.check(by_chance).is_ok());
}

#[test]
fn a_doubtful_rule_holds_the_answer_too_and_the_warning_stays() {
    let cases = "1 -> 0\n2 -> 0\n10 -> 2\n16 -> 0\n100 -> 36\n267 -> 11";
    let golfer = finished(Goal::cases(cases.parse().unwrap()), Stages::All, 10);
    let rule = golfer.rule().unwrap();
    assert!(!rule.is_sure() && rule.to_string().contains("highest_bit(n)"), "{rule}");
    // This passes the cases too, but gives 8 for 200.
    assert!(golfer.check("$+25_·%").is_err() && golfer.guesses().is_some());
}

#[test]
fn too_few_cases_are_shown_up_by_other_inputs() {
    let golfer = finished(Goal::cases("1 -> 2\n2 -> 5".parse().unwrap()), Stages::All, 20);
    let inputs = Vec::from_iter(golfer.guesses().unwrap().into_iter().map(|case| case.input));
    assert_eq!(inputs, [b"3", b"4"]);
}

/// Gives the rule, once the answer has been right on an input that it has not seen.
#[track_caller]
fn fills(template: &str, cases: &str, unseen: (&str, &str)) -> String {
    let goal = Goal::template(Template::parse(template).unwrap());
    let golfer = finished(Goal { cases: cases.parse().ok(), ..goal }, Stages::All, 10);
    assert_eq!(printed(&golfer, unseen.0), unseen.1);
    golfer.rule().unwrap().to_string()
}

const GCD: &str = "12 18 -> 6\n7 5 -> 1\n100 75 -> 25\n9 27 -> 9\n14 49 -> 7\n30 42 -> 6";

#[test]
fn a_rule_fills_a_hole_from_what_memory_holds() {
    let rule = fills("$:→ⓒ$…%", GCD, ("84 60", "12"));
    assert!(rule.starts_with("# The hole: it reads location 7, then ⓒ,") && rule.contains("gcd("));
}

#[test]
fn a_rule_fills_a_hole_in_a_loop_which_keeps_its_variables() {
    let count_down = |n: u32| joined((1..=n).rev().map(|i| format!("{i}:{}", i.count_ones())), ";");
    let cases = joined([3, 9, 20].map(|n| format!("{n} -> \"{};\"", count_down(n))), "\n");
    let rule = fills(r#"$:(→ⓐ%":"…%";"←ⓐ-#1)6"#, &cases, ("31", &(count_down(31) + ";")));
    assert!(rule.starts_with("# The hole") && rule.contains("bit_count("), "{rule}");
}

#[test]
fn a_rule_fills_a_hole_that_is_a_test() {
    let cases = "10 -> \"7 5 3 2 \"\n30 -> \"29 23 19 17 13 11 7 5 3 2 \"";
    let rule = fills(r#"$:(→ⓐ…?{←ⓐ%" "}←ⓐ-#1)6"#, cases, ("18", "17 13 11 7 5 3 2"));
    assert!(rule.starts_with("# The hole") && rule.contains("is_prime("), "{rule}");
}

#[test]
fn a_rule_replaces_a_template_whose_hole_must_read() {
    let rule = fills("$:…%", GCD, ("84 60", "12"));
    assert!(!rule.contains("hole") && rule.contains("gcd(a, b)"));
}

#[test]
fn a_rule_serves_a_text_with_a_hole_too() {
    let text = joined((1..=30_u32).map(|n| n.count_ones() * n + 100), "\n");
    let rule = fills("[+#1→ⓐ…%\"\\n\"←ⓐ]30", &format!("\"\" -> {text:?}"), ("", &text));
    assert!(rule.contains("bit_count("), "{rule}");
}

#[test]
fn a_list_that_is_never_empty_is_not_parsed_by_hand() {
    let inputs = ["3", "0 -2 5", "4 4 0 1", "-7 -1", "9 30 -4 0 6", "0", "12 -15 2"];
    let doubled = |input: &str| joined(numbers(input).iter().map(|x| 2 * x), " ");
    let golfer = finished(goal(&inputs, doubled), Stages::Rules, 100);
    assert!(golfer.rule().unwrap().to_string().contains("assert has_items"));
    assert!(golfer.best_length().unwrap() < 40, "{:?}", golfer.best());
}

#[test]
fn a_doubtful_rule_holds_beyond_the_first_terms_of_a_sequence() {
    let swapped = |input: &str| (((numbers(input)[0] - 1) ^ 1) + 1).to_string();
    let golfer = finished(goal(&["1", "2", "3", "4", "5", "6", "7"], swapped), Stages::All, 10);
    // This passes the cases too, but is negative further on.
    assert!(golfer.check("$-R⊕0+1%").is_err());
}

#[test]
fn an_answer_holds_wherever_its_rule_does() {
    let cases =
        "15 14 -> 1\n30 42 -> 6\n169 123 -> 1\n21 12 -> 3\n20 142 -> 2\n101 202 -> 101\n6 0 -> 6";
    let golfer = finished(Goal::cases(cases.parse().unwrap()), Stages::All, 10);
    assert_eq!(printed(&golfer, "0 2"), "2");
    // This passes the cases, and all inputs within their ranges, but never ends if the first is 0.
    assert!(golfer.check("$:R(↔ⓐ[+17(-8↔ⓑ!←ⓐ-8↔ⓑ)6$↔ⓑ]2)6←ⓐ%").is_err());
}

#[test]
fn a_truth_table_leaves_no_doubt() {
    let cases = "0 0 -> 0\n0 1 -> 1\n1 0 -> 1\n1 1 -> 0".parse().unwrap();
    let golfer = finished(Goal::cases(cases), Stages::All, 20);
    assert!(golfer.best().is_some() && !golfer.may_be_coincidence());
    // This differs from `a != b` on larger numbers, and the other from `a ^ b`. Those do not count.
    assert!(golfer.check("$:$⊕%").is_ok() && golfer.check("$:$-/6%").is_ok());
}

#[test]
fn an_answer_serves_longer_lists_than_the_cases_have() {
    let inputs = ["3", "0 -2 5", "4 4 0 1", "-7 -1", "9 30 -4 0 6", "0", "12 -15 2", "8 8 -20"];
    let sum = |input: &str| numbers(input).iter().sum::<i32>().to_string();
    let golfer = finished(goal(&inputs, sum), Stages::All, 10);
    assert!(golfer.check("[$+7]999%").is_err() && golfer.check("([$+7]5)7%").is_err());
    assert_eq!(printed(&golfer, &joined(1..=2000, " ")), "2001000");
}

#[test]
fn a_list_may_follow_from_what_it_has_printed() {
    let totals = |input: &str| {
        let all = numbers(input);
        joined((1..=all.len()).map(|count| all[..count].iter().sum::<i32>()), " ")
    };
    generalises(&["3 5 -2 9", "7", "10 -4 6 1 1", "-8 2 20"], &["1 2 3 -30 0 4"], totals);
    of_one(&[1, 3, 6, 10, 21], &[7, 27], |n| {
        let next = |&x: &i32| (x > 1).then(|| if x % 2 == 0 { x / 2 } else { 3 * x + 1 });
        joined(std::iter::successors(Some(n), next), " ")
    });
}

#[test]
fn a_list_may_have_a_value_for_each_two_neighbours() {
    let gaps = |input: &str| joined(numbers(input).windows(2).map(|two| two[1] - two[0]), " ");
    generalises(&["3 5 -2 9", "7 30", "10 -4 6 1 1", "-8 2 20"], &["1 2 3 -30 0 4"], gaps);
}
