use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The bytes that the lines take in memory.
fn size(lines: &[Line]) -> usize {
    let spans = lines.iter().flatten().map(|span| size_of::<Span>() + span.text.len());
    size_of_val(lines) + spans.sum::<usize>()
}

/// Both renderers give output in proportion to the text, with no character in it that a terminal would obey.
fn check(source: &str, width: usize) -> Result<(), TestCaseError> {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{200b}' | '\u{fdd0}'..='\u{fdef}' | '\u{e0000}'..)
    };
    let most = 100 * source.len() + 4096;
    for drawn in [lines(source, width), preview_lines(source, width)] {
        prop_assert!(size(&drawn) <= most, "{} bytes of lines from {}", size(&drawn), source.len());
        prop_assert!(!text(&drawn).concat().contains(is_unsafe));
    }
    for page in [html(source).0, preview_html(source).0] {
        prop_assert!(page.len() <= most, "{} bytes of HTML from {}", page.len(), source.len());
        prop_assert!(!page.replace(['\n', '\t'], "").contains(is_unsafe));
    }
    Ok(())
}

fn table(columns: usize, head: &str, rows: &str) -> String {
    format!("{}\n{}\n{rows}\n", format!("{head}|").repeat(columns), "-|".repeat(columns))
}

#[test]
fn text_that_would_multiply_stays_in_proportion() {
    let n = 3000;
    for source in [
        table(200, "a", &"b\n".repeat(n)),
        table(20, &"*a* b ".repeat(9), &format!("{}\n", "b|".repeat(20)).repeat(n / 10)),
        table(2, "a", &format!("{}|b\n{}", "x".repeat(n), "||b\n".repeat(n))),
        "> ".repeat(n) + &"a\n".repeat(n),
        "> ".repeat(12) + &"a\n".repeat(n),
        format!("[a]: http://x.test/{}\n\n{}", "é".repeat(200), "[a] ".repeat(200)),
    ] {
        for width in [20, 80, 1_000_000] {
            check(&source, width).unwrap();
        }
    }
}

#[test]
fn past_a_budget_text_is_shown_as_it_was_written() {
    for source in [table(200, "a", &"b\n".repeat(300)), format!("{}**end**", "> ".repeat(13)), "*a* ".repeat(100_001)] {
        assert_eq!(text(&lines(&source, 1_000_000)).join("\n"), source.trim_end());
    }
}

#[test]
fn a_long_document_is_within_the_budget() {
    let section =
        format!("## Part\n\n- **One** item\n  - and `another`\n\n{}", table(5, "Name", &"a|b|c|d|e\n".repeat(5)));
    assert_eq!(html(&section.repeat(1000)).0.matches("<table>").count(), 1000);
}

#[test]
fn combining_marks_do_not_pile_up() {
    for source in [format!("e{}", "&#769;".repeat(1000)), format!("e{}", "[\u{301}](http://x.test)".repeat(1000))] {
        assert!(html(&source).0.matches('\u{301}').count() <= 30);
    }
}

const PIECES: &[&str] = &[
    "a",
    "Word",
    "日",
    "👨‍👩‍👧",
    "\u{301}",
    " ",
    "    ",
    "\t",
    "\n",
    "\n\n",
    "\r",
    "*",
    "**",
    "_",
    "__",
    "~",
    "~~",
    "`",
    "\\",
    "> ",
    "- ",
    "+ ",
    "* ",
    "1. ",
    "999999999. ",
    "# ",
    "|",
    "-|",
    "a|",
    "---",
    "===",
    "\n|a|b|\n|-|-|\n",
    "\n```js\n",
    "\n```\n",
    "<",
    ">",
    "<b>",
    "[",
    "]",
    "![",
    "](",
    ")",
    "[a]",
    "\n[a]: http://x.test/a\n",
    "http://x.test ",
    "\"",
    "/",
    ".",
    ": ",
    "&#27;",
    "&#13;",
    "&#10;",
    "&#x9b;",
    "&#x202e;",
    "&#xfdd0;",
    "&ZeroWidthSpace;",
    "&#xe0041;",
    "&",
    "\x1b",
    "\x1b]",
    "\u{202e}",
    "\u{fdd0}",
    "\0",
];

#[test]
fn deep_nesting_keeps_its_text() {
    for marker in ["> ", "- "] {
        assert!(text(&lines(&format!("{}end", marker.repeat(20_000)), 40)).concat().contains("end"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_text_overflows_or_loses_a_word(
        pieces in prop::collection::vec(prop::sample::select(&[
            "Ж", "Ж", "日", "👨‍👩‍👧", " ", "   ", "\t", "\n", "\n\n", "**", "_", "`", "\\", "> ", "- ", "1. ", "# ", "|", "\"", "${", "}",
            "\n|a|b|\n|-|-|\n", "\n```js\n", "\n```\n", "<b>", "[", "](x)", "/*", "+",
        ][..]), 0..40),
        room in 2usize..50,
    ) {
        let source = pieces.concat();
        for drawn in [lines(&source, room), preview_lines(&source, room)] {
            prop_assert!(drawn.iter().all(|line| wrap::line_width(line) <= room));
            prop_assert!(text(&drawn).concat().matches('Ж').count() >= source.matches('Ж').count());
        }
        prop_assert_eq!(html(&source).0.matches('Ж').count(), source.matches('Ж').count());
    }

    #[test]
    fn any_markdown_gives_clean_output_in_proportion(
        runs in prop::collection::vec(
            (prop::collection::vec(prop::sample::select(PIECES), 1..6), prop::sample::select(&[1, 1, 1, 1, 1, 2, 12, 200][..])),
            1..12,
        ),
        width in prop::sample::select(&[20, 80, 2000][..]),
    ) {
        check(&runs.iter().map(|(pieces, count)| pieces.concat().repeat(*count)).collect::<String>(), width)?;
    }
}
