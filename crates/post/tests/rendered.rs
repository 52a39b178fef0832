//! Posts as their readers get them, through a CommonMark library.

use oddball_post::{Post, Score};
use proptest::prelude::*;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

#[derive(Debug, Default)]
struct Rendered {
    /// The heading and the paragraphs.
    prose: Vec<String>,
    /// Each without the newline that ends every block.
    code: Vec<String>,
    links: Vec<String>,
}

fn render(post: &Post) -> Rendered {
    let mut rendered = Rendered::default();
    let mut text = String::new();
    for event in Parser::new(&post.markdown()) {
        match event {
            Event::Text(piece) | Event::Code(piece) => text += &piece,
            Event::Start(Tag::Link { dest_url, .. }) => rendered.links.push(dest_url.to_string()),
            Event::End(TagEnd::CodeBlock) => {
                assert_eq!(text.pop(), Some('\n'));
                rendered.code.push(std::mem::take(&mut text));
            }
            Event::End(TagEnd::Heading(_) | TagEnd::Paragraph) => {
                rendered.prose.push(std::mem::take(&mut text));
            }
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::CodeBlock(_))
            | Event::End(TagEnd::Link) => {}
            other => panic!("text has become markup: {other:?}"),
        }
    }
    rendered
}

fn cubically(code: &str) -> Post {
    Post::cubically(code, Score::CodePage(code.chars().count()), 3)
}

fn undump(dump: &str) -> Vec<u8> {
    let words = dump.split_whitespace().filter(|word| !word.ends_with(':'));
    words.map(|word| u8::from_str_radix(word, 16).unwrap()).collect()
}

proptest! {
    #[test]
    fn printable_code_renders_as_itself(code in "[`~ \t\n<&R⊕\\\\]{0,30}") {
        prop_assert_eq!(render(&cubically(&code)).code, [code]);
    }

    #[test]
    fn control_characters_go_out_in_hex(code in "[R\n⊕]{0,20}[\0\r\x1B\x7F\u{85}\u{202E}][`R]{0,5}") {
        let post = cubically(&code);
        let is_raw = |character: char| character.is_control() && character != '\n';
        let is_clean = !post.markdown().contains(is_raw) && !post.markdown().contains('\u{202E}');
        prop_assert!(is_clean);
        let rendered = render(&post);
        prop_assert_eq!(rendered.code[0].chars().count(), code.chars().count());
        prop_assert_eq!(undump(&rendered.code[1]), code.as_bytes());
        prop_assert!(post.warnings()[0].contains("control characters"));
    }

    #[test]
    fn blocks_keep_their_blank_lines(tile in "([ `.]{3}\n){3}", empty in "([ `.]{3}\n){3}") {
        let rendered = render(&Post::slide("Perl", &tile, &empty));
        prop_assert_eq!(&rendered.prose[0], "Perl, 3×3 = 9");
        prop_assert_eq!(rendered.code, [&tile[..11], &empty[..11]]);
    }

    #[test]
    fn names_and_notes_stay_text(text in "[!-~]([ -~]{0,12}[!-~])?") {
        let rendered = render(&Post::slide(&text, "a", "b").with_note(&text));
        prop_assert_eq!(&rendered.prose[0], &format!("{text}, 1×1 = 1"));
        prop_assert_eq!(rendered.prose.last(), Some(&text));
    }
}

#[test]
fn a_block_of_spaces_is_still_there() {
    let rendered = render(&Post::slide("C", "  \n. \n", "  \n  \n"));
    assert_eq!(rendered.code, ["  \n. ", "  \n  "]);
    assert_eq!(rendered.prose.last().unwrap(), "Every line is padded with spaces to width 2.");
}

#[test]
fn the_heading_has_the_score_and_an_unusual_size() {
    let heading = |post| render(&post).prose.remove(0);
    assert_eq!(heading(cubically("%")), "Cubically, 1 byte");
    assert_eq!(heading(Post::cubically("é", Score::Utf8(2), 4)), "Cubically (4×4×4), 2 bytes");
    assert_eq!(heading(Post::two_time("[-]", "")), "Two-time Brainfuck, 3 bytes");
}

#[test]
fn a_link_cannot_break_out() {
    let post = Post::two_time("+", "-").with_link("https://example.org/#a) <b>\n");
    assert_eq!(render(&post).links, ["https://example.org/#a%29%20%3Cb%3E%0A"]);
}

#[test]
fn a_long_post_gets_a_warning_and_its_link_counts() {
    let room = Post::USUAL_LIMIT - (cubically(&"R".repeat(10_000)).markdown().len() - 10_000);
    let longest = cubically(&"R".repeat(room));
    assert_eq!(longest.warnings(), [""; 0]);
    assert!(longest.with_link("x").warnings()[0].contains("30,000"));
    assert!(cubically(&"R".repeat(room + 1)).warnings()[0].contains("30001 characters"));
}
