//! Where each line of a diff is, and what a note on it is on.

use super::*;

const SHOW: &str = "commit 0123abc
Author: A <a@example.org>

    Close the client

diff --git a/src/db.ts b/src/db.ts
index 1111111..2222222 100644
--- a/src/db.ts
+++ b/src/db.ts
@@ -40,4 +40,4 @@ function open() {
 const pool = make();
--- a comment that is removed
-return pool.take(1);
+++ counter;
+return pool.take(2);

@@ -90 +90 @@
-end
\\ No newline at end of file
+end
diff --git a/old name.rs b/new name.rs
similarity index 90%
rename from old name.rs
rename to new name.rs
index 3333333..4444444 100644
--- a/old name.rs\t
+++ b/new name.rs\t
@@ -7 +7 @@
-let a = 1;
+let b = 1;
diff --git a/logo.png b/logo.png
new file mode 100644
index 0000000..5555555
Binary files /dev/null and b/logo.png differ
diff --git \"a/caf\\303\\251.txt\" \"b/caf\\303\\251.txt\"
deleted file mode 100644
index 6666666..0000000
--- \"a/caf\\303\\251.txt\"
+++ /dev/null
@@ -1 +0,0 @@
-gone
";

fn listing(name: &str, text: &str) -> Listing {
    let path = name.split(':').next().unwrap().to_owned();
    Listing::new(name, Some(&Excerpt { path, first_line: 1, text: text.into() }))
}

fn place(listing: &Listing, from: &str, to: &str) -> String {
    let position = |text: &str| listing.lines.iter().position(|line| line.text.contains(text)).unwrap();
    let lines = listing.lines_between(position(from), position(to)).unwrap();
    assert!(listing.positions_of(lines).unwrap().contains(&position(from)));
    lines.in_words(listing.path(lines.path).unwrap())
}

#[test]
fn a_commit_lists_its_files_with_their_counts() {
    let files: Vec<String> =
        listing("c.diff", SHOW).files.iter().map(|it| it.spans().into_iter().map(|it| it.text).collect()).collect();
    assert_eq!(
        files,
        ["src/db.ts +3 -3", "new name.rs +1 -1 was old name.rs", "logo.png new binary", "café.txt -1 deleted"]
    );
}

#[test]
fn a_line_is_placed_in_the_new_version_or_if_it_is_removed_in_the_old() {
    let listing = listing("show.txt", SHOW);
    for (line, expected) in [
        ("const pool", "src/db.ts:40"),
        ("-- a comment", "src/db.ts:41 (removed)"),
        ("++ counter", "src/db.ts:41"),
        ("let a", "old name.rs:7 (removed)"),
        ("let b", "new name.rs:7"),
        ("gone", "café.txt:1 (removed)"),
        ("Close the client", "show.txt:4"),
    ] {
        assert_eq!(place(&listing, line, line), expected);
    }
}

#[test]
fn a_range_stays_within_one_side_of_one_hunk() {
    let listing = listing("c.diff", SHOW);
    assert_eq!(place(&listing, "const pool", "let b"), "src/db.ts:40-43");
    assert_eq!(place(&listing, "-- a comment", "take(2)"), "src/db.ts:41-42 (removed)");
    assert_eq!(place(&listing, "take(2)", "Close the"), "src/db.ts:40-42");
}

#[test]
fn a_plain_diff_is_read_too_also_without_its_last_line_break() {
    let listing = listing("c.patch", "--- one.c\t2027-01-01\n+++ one.c\t2027-01-02\n@@ -3 +3 @@\n-a\n+bee");
    assert_eq!(place(&listing, "bee", "bee"), "one.c:3");
}

#[test]
fn a_diff_that_does_not_parse_or_is_cut_is_noted_by_its_own_lines() {
    let wrong_counts =
        ["@@ -40,9 +40,9 @@", "@@ -40,2 +40,1 @@"].map(|counts| SHOW.replace("@@ -40,4 +40,4 @@", counts));
    for (name, text) in [("c.diff", &*wrong_counts[0]), ("c.diff", &wrong_counts[1]), ("c.diff:1-43", SHOW)] {
        assert_eq!(place(&listing(name, text), "take(2)", "take(2)"), "c.diff:15");
    }
}

#[test]
fn code_has_its_colours_and_the_changed_words_are_marked() {
    let listing = listing("c.diff", SHOW);
    let spans = listing.spans(listing.lines.iter().position(|line| line.text.contains("take(2)")).unwrap());
    assert_eq!(spans[0].style.role, Role::Keyword);
    assert_eq!(spans.iter().filter(|it| it.style.underline).map(|it| &*it.text).collect::<Vec<_>>(), ["2"]);
}

#[test]
fn every_line_is_drawn_as_its_text_within_the_width() {
    let listing = listing("c.diff", SHOW);
    for (position, line) in listing.lines.iter().enumerate() {
        let spans = listing.spans(position);
        assert_eq!(spans.iter().map(|it| &*it.text).collect::<String>(), line.text);
        for width in [3, 12, 30, 80] {
            assert!(listing.rows(position, &spans, width).iter().all(|row| wrap::line_width(row) <= width));
        }
    }
}
