mod bounds;
mod literal;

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
fn a_line_neither_starts_with_closing_punctuation_nor_ends_with_opening() {
    let wrapped = |input: &str, width| text(&wrap(&[Span::new(input, Role::Text)], width));
    assert_eq!(wrapped("删除旧表。继续", 8), ["删除旧", "表。继续"]);
    assert_eq!(wrapped("これは「表」、です", 8), ["これは", "「表」、", "です"]);
    assert_eq!(wrapped("使うデータ", 6), ["使う", "データ"]);
    assert_eq!(wrapped("使用 SQL，好", 8), ["使用", "SQL，好"]);
    assert_eq!(wrapped("범위를 벗어났습니다", 12), ["범위를", "벗어났습니다"]);
}

#[test]
fn draws_emphasis_lists_quotes_and_links() {
    let drawn =
        lines("# Plan\nUse **bold** `code`\nnext\n\n9. one two three four\n10. b\n    - c\n\n> [q](http://x.test)", 20);
    let expected = [
        "Plan",
        "",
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
    assert_eq!(text(&preview_lines("## Wide\n[ a ]   [ b ]", 40)), ["Wide", "", "[ a ]   [ b ]"]);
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
fn a_wrapped_line_of_code_stays_clear_of_signs_and_indentation() {
    let diff = preview_lines("@@ -1 +1 @@\n-let total = a -b -c;\n+    call(first, second)", 15);
    assert_eq!(text(&diff)[1..], ["-let total = a ", " ↳ -b -c;", "+    call(first", "     ↳ , second", "     ↳ )"]);
    assert_eq!(style_of(&diff, "-b -c;").role, Role::Removed);
}

#[test]
fn a_heading_has_space_around_it() {
    assert_eq!(text(&lines("# A\n## B\ntext\n- item\n  ### C", 40)), ["A", "", "B", "", "text", "• item", "  ", "  C"]);
}
