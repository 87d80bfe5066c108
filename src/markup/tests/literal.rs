use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// The text of HTML that has only the tags and entities that this module writes.
fn visible(html: &str) -> String {
    let text: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

#[track_caller]
fn shows(markdown: &str, expected: &str) {
    assert_eq!(text(&lines(markdown, 200)).join("\n"), expected);
    assert_eq!(visible(&html(markdown).0), expected);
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
fn paths_globs_patterns_and_sums_lose_nothing() {
    for kept in [
        r"C:\work\_old",
        r"D:\app\[id] and D:\app\[id](old)\#1\~x\<y>",
        r"\\server\share\*.log, work\_old\_new_\*",
        r"C:\PROGRA~1\MICROS~1 or ~/.vimrc~",
        r"find . -name \*.js, grep 'a\|b' and \[a-z\]\*",
        "**/*.test.ts, 2*3",
        "*.js, test* and '*foo*' and *test*.js and *_test.go*",
        "src/**test**/x, a/**/b/**/c and **/node_modules, build/**",
        "/srv/_old_/x and _a_b_ and app/[slug](x)/_x_",
        "count(*) and sum(*), \"*\" or \"*\"",
        "(a+b)*(c+d)*(e), (a)**(b) + (c)**(d), α*β*γ, 长*宽*高",
        "f(*args, **kwargs) and x**2, (*p)*2",
        "handlers[i](event), [a-z](x|y) and Vec<std::string>",
        "* * * * * backup",
        ">= 5 GB\n> 10 users",
        "+ fast\n- costly",
        "[a]: one\n[a]: two",
        "make \\\ninstall",
    ] {
        shows(kept, kept);
    }
}

#[test]
fn a_path_may_be_styled() {
    shows(r"**C:\dir\** `C:\a\_b` **src/**/*.ts** **/etc/hosts**", r"C:\dir\ C:\a\_b src/**/*.ts /etc/hosts");
    assert_eq!(text(&lines("```\n+ a\\_b\n- c\n>= 1\n```", 40)), ["+ a\\_b", "- c", ">= 1"]);
    assert_eq!(text(&lines("a|b\n-|-\nx\\|y|z", 40))[2], "x|y  z");
}

#[test]
fn emphasis_is_still_emphasis() {
    let markdown =
        "*one*, _two words_ (*three*) ***four*** ~~five~~ **six**th *\"seven\"* _**eight**_ **Nine:** *`ten`*.";
    shows(markdown, "one, two words (three) four five sixth \"seven\" eight Nine: ten.");
    assert!(style_of(&lines(markdown, 200), "three").italic);
}

#[test]
fn a_list_keeps_its_numbers_and_a_link_its_title() {
    assert_eq!(text(&lines("2. a\n5. b\n\ntext\n\n1. c\n1. d", 40)), ["2. a", "5. b", "", "text", "1. c", "2. d"]);
    assert!(html("2. a\n5. b").0.contains("<li value=\"5\">"));
    assert_eq!(text(&lines("[a](http://x.test \"Why\")", 40)), ["a (http://x.test) \"Why\""]);
}

#[test]
fn settings_and_scripts_need_no_fence() {
    for kept in [
        "# Production\nreplicas: 3\nimage: app",
        "## db\nhosts:\n- a\n- b\n# end",
        "---\n- name: Install\n  apt: nginx",
        "# Server\n[server]\nport = 80",
        "# Keys\nAPI_URL=https://x.test",
        "# Build\nFROM node\nRUN npm ci",
        "# Install it\nnpm install x",
        "# Logs\n*.log\n**/dist/**",
        "# hosts\n- a\n- b",
    ] {
        assert_eq!(text(&preview_lines(kept, 40)).join("\n"), kept);
        assert_eq!(visible(&preview_html(kept).0).trim_end(), kept);
    }
    for markdown in
        ["# Plan\nWe move first.\n- One", "# Plan\n- one\n- two", "## Plan\nSteps:\n1. one", "# Plan\nuse **this**"]
    {
        assert_eq!(text(&preview_lines(markdown, 40))[0], "Plan", "{markdown}");
    }
}

#[test]
fn an_entity_brings_in_no_control_or_invisible_character() {
    shows("x&#13;&#27;[2K1. Keep &amp; go", "x1. Keep & go");
    shows("a&#27;]52;c;eA==&#7;b&#x202e;c&zwj;d&#xe0041;&#127;", "abcd");
    shows("[a](./b&#27;[2K&#13;c \"d&#8;\")", "a (./bc) \"d\"");
}

fn path_glob_or_sum() -> impl Strategy<Value = String> {
    let names = &[
        "src",
        "_old",
        "__init__.py",
        "[id]",
        "(group)",
        "a_b_",
        ".git",
        "*",
        "**",
        "*.js",
        "*.test.*",
        "x~",
        "#1",
        "{a,b}",
    ];
    let start = select(&["src", "**", ".", "~", "C:", "*"][..]);
    let path = (start, prop::collection::vec(select(&names[..]), 1..4), select(&["/", "\\"][..]))
        .prop_map(|(start, names, separator)| [vec![start], names].concat().join(separator));
    let sum = (
        prop::collection::vec(select(&["2", "x", "(a+b)", "n_1", "f(x)", "v[i]"][..]), 2..5),
        select(&["*", "**", " * "][..]),
    )
        .prop_map(|(terms, operator)| terms.join(operator));
    prop_oneof![3 => path, 1 => sum]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_sentence_of_paths_globs_and_sums_loses_a_character(
        words in prop::collection::vec(path_glob_or_sum(), 1..4),
        separator in select(&[", ", " and ", " "][..]),
        end in select(&["", "?", "."][..]),
    ) {
        let sentence = format!("Use {}{end}", words.join(separator));
        prop_assert_eq!(text(&lines(&sentence, 1000)), [sentence]);
    }
}

#[test]
fn bold_needs_no_spaces_in_chinese_japanese_and_korean() {
    for (before, bold, after) in [
        ("", "注意：", "旧表"),
        ("", "注意：", "3 个表"),
        ("", "注意 事项：", "API"),
        ("これは", "「重要」", "です"),
        ("说明：", "重要", "，旧表"),
        ("API", "变更", "了"),
        ("", "Note:", "旧表"),
        ("", "주의(중요)", "는"),
    ] {
        let markdown = format!("{before}**{bold}**{after}");
        shows(&markdown, &format!("{before}{bold}{after}"));
        assert!(style_of(&lines(&markdown, 80), bold).bold, "{markdown}");
    }
    shows("**`rm`**を使う、**甲**、**乙**", "rmを使う、甲、乙");
    shows("`注意：**旧表` 和 文档/**配置", "注意：**旧表 和 文档/**配置");
}
