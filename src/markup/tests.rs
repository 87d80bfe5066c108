use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn text(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| line.iter().map(|span| span.text.as_str()).collect()).collect()
}

fn style_of(lines: &[Line], text: &str) -> Style {
    lines.iter().flatten().find(|span| span.text.trim() == text).unwrap().style
}

#[test]
fn wraps_at_spaces_between_wide_characters_and_inside_long_words() {
    let wrapped = |input: &str, width| text(&wrap(&[Span::new(input, Role::Text)], width));
    assert_eq!(wrapped("one two three\n\n  four", 7), ["one two", "three", "", "  four"]);
    assert_eq!(wrapped("ab日本語cd", 5), ["ab日", "本語", "cd"]);
    assert_eq!(wrapped("a abcdefghij", 4), ["a ab", "cdef", "ghij"]);
    assert_eq!(wrapped("👨‍👩‍👧🇯🇵e\u{301}", 2), ["👨‍👩‍👧", "🇯🇵", "e\u{301}"]);
    assert_eq!(wrapped("", 5), [""]);
}

#[test]
fn draws_emphasis_lists_quotes_and_links() {
    let drawn =
        lines("# Plan\nUse **bold** `code`\nnext\n\n9. one two three four\n10. b\n    - c\n\n> [q](http://x.test)", 20);
    let expected = [
        "Plan",
        "Use bold code",
        "next",
        " 9. one two three",
        "    four",
        "10. b",
        "    • c",
        "",
        "│ q (http://x.test)",
    ];
    assert_eq!(text(&drawn), expected);
    assert!(style_of(&drawn, "bold").bold);
    assert_eq!(style_of(&drawn, "code").role, Role::Code);
}

#[test]
fn keeps_text_that_strict_markdown_drops() {
    for kept in [r"C:\Users\.config \\host \(a\.b\)", "Vec<String> or <b>x</b>", "<div>", "[warning]: irreversible"] {
        assert_eq!(text(&lines(kept, 80)), [kept]);
    }
    assert_eq!(text(&lines(r"\*star\*", 80)), ["*star*"]);
    assert_eq!(text(&lines("a|b\n-|-\n1|2|3|", 80))[2], "1  2 |3");
}

#[test]
fn stars_and_underscores_in_globs_sums_and_names_stay() {
    for kept in [
        "Delete src/*.js and lib/*.js?",
        "Ignore **/dist/** too?",
        "Match src/**/*.ts and test/**/*.ts?",
        "Keep *.test.* files?",
        "Is it 2*3*4 or x**2 + y**2?",
        "Edit __init__.py in __test__/?",
    ] {
        assert_eq!(text(&lines(kept, 80)), [kept]);
    }
    let marked = "**A**/**B**, **.env**, **src/**, *Note.* __two words__ 很**重要**的";
    assert_eq!(text(&lines(marked, 80)), ["A/B, .env, src/, Note. two words 很重要的"]);
}

#[test]
fn a_table_narrows_and_then_becomes_records() {
    let table = "| Name | Cost | Why |\n|---|--:|---|\n| SQLite | 0 | one file and no server |";
    assert_eq!(
        text(&lines(table, 26)),
        ["Name    Cost  Why", "──────  ────  ────────────", "SQLite     0  one file and", "              no server"]
    );
    assert_eq!(text(&lines(table, 18)), ["Name: SQLite", "Cost: 0", "Why: one file and", "no server"]);
}

#[test]
fn a_preview_keeps_the_spacing_of_mock_ups_and_bare_code() {
    for kept in [
        "+------+\n| a  b |\n+------+",
        "┌─┐\n└─┘",
        "# sum\ndef __add__(a):\n    return a*b*c",
        "a:\n  - b: 1\nc:    2",
    ] {
        assert_eq!(text(&preview_lines(kept, 40)).join("\n"), kept);
    }
    assert_eq!(text(&preview_lines("## Wide\n[ a ]   [ b ]", 40)), ["Wide", "[ a ]   [ b ]"]);
    assert_eq!(
        text(&preview_lines("**Fast**\n- a\n  - b\n```\nx   y\n```", 40)),
        ["Fast", "• a", "  • b", "", "x   y"]
    );
}

#[test]
fn highlights_code_and_diffs() {
    let code = preview_lines("```rust\nlet s = \"x\"; // why\n```", 40);
    assert_eq!(
        ["let", "\"x\"", "// why"].map(|t| style_of(&code, t).role),
        [Role::Keyword, Role::String, Role::Comment]
    );
    let diff = preview_lines("- old\n+ new\n  same", 40);
    assert_eq!(["- old", "+ new", "same"].map(|t| style_of(&diff, t).role), [Role::Removed, Role::Added, Role::Text]);
}

#[test]
fn html_in_text_stays_text_and_only_web_and_mail_links_are_live() {
    let page = html("<script>a()</script>\n\n[x](javascript:a()) [y](/send) ![z](https://x.test/a.png) <a@b.test>").0;
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<img"));
    let links: Vec<_> = page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(links, ["https://x.test/a.png", "mailto:a@b.test"]);
}

#[test]
fn a_bare_link_keeps_its_own_brackets_and_not_those_of_its_sentence() {
    for (text, end) in [
        ("See https://x.test/a.", ">https://x.test/a</a>."),
        ("See https://x.test/a_(b), too", ">https://x.test/a_(b)</a>, too"),
        ("Docs (https://x.test/a_(b)).", ">https://x.test/a_(b)</a>)."),
    ] {
        assert!(html(text).0.contains(end), "{text}");
    }
}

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
}
