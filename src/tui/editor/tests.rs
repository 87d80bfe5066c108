use proptest::prelude::*;

use super::*;
use crate::tui::tests::seeded;

fn typed(text: &str) -> Editor {
    let mut editor = Editor::default();
    text.chars().for_each(|character| editor.insert(&character.to_string()));
    editor
}

fn rows(editor: &Editor) -> Vec<&str> {
    (0..editor.height()).map(|row| editor.row(row)).collect()
}

#[test]
fn a_family_a_flag_and_an_accent_are_one_character_each() {
    let mut editor = typed("a👨‍👩‍👧🇯🇵e\u{301}");
    editor.apply(TextEdit::DeleteBack);
    editor.step(false);
    editor.apply(TextEdit::DeleteBack);
    assert_eq!(editor.text(), "a🇯🇵");
    editor.apply(TextEdit::DeleteForward);
    assert_eq!(editor.text(), "a");
}

#[test]
fn undo_takes_back_a_word_or_a_paste_at_a_time() {
    let mut editor = typed("one two");
    editor.insert(" pasted text");
    for left in ["one two", "one ", ""] {
        editor.apply(TextEdit::Undo);
        assert_eq!(editor.text(), left);
    }
    editor.apply(TextEdit::Redo);
    assert_eq!(editor.text(), "one ");
}

#[test]
fn words_and_lines_can_be_crossed_and_deleted() {
    let mut editor = Editor::new("first line\nsecond long line");
    editor.apply(TextEdit::WordLeft);
    editor.apply(TextEdit::DeleteWord);
    assert_eq!(editor.text(), "first line\nsecond line");
    editor.apply(TextEdit::DeleteToStart);
    editor.apply(TextEdit::WordRight);
    editor.insert("!");
    assert_eq!(editor.text(), "first line\nline!");
}

#[test]
fn text_wraps_at_spaces_and_the_caret_follows_the_rows() {
    let mut editor = Editor::new("hello wide 日本語です\nend");
    editor.fit(8);
    assert_eq!(rows(&editor), ["hello ", "wide 日", "本語です", "end"]);
    assert!(!editor.step_row(true));
    assert!(editor.step_row(false));
    assert_eq!(editor.caret_cell(), (2, 2));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn wrapping_after_each_edit_equals_wrapping_afresh(
        width in 2..12usize,
        steps in prop::collection::vec((0..9u8, "[ab \n\t日\u{301}🇯]{1,9}"), 0..40),
    ) {
        let mut editor = Editor::default();
        editor.fit(width);
        for (step, text) in steps {
            match step {
                0 => editor.apply(TextEdit::DeleteBack),
                1 => editor.apply(TextEdit::DeleteWord),
                2 => editor.apply(TextEdit::Undo),
                3 => editor.apply(TextEdit::WordLeft),
                4 => drop(editor.step_row(false)),
                _ => editor.insert(&text),
            }
            let mut fresh = Editor::new(editor.text());
            fresh.fit(width);
            prop_assert_eq!(rows(&editor), rows(&fresh));
        }
        (0..40).for_each(|_| editor.apply(TextEdit::Undo));
        prop_assert_eq!(editor.text(), "");
    }
}

#[test]
fn the_rows_around_the_caret_are_full_however_far_an_edit_has_moved_the_breaks() {
    for (letter, row) in [("a", "aaaaaaaa"), ("日", "日日日日")] {
        let mut editor = Editor::new(&letter.repeat(5000));
        editor.fit(8);
        editor.apply(TextEdit::LineStart);
        (0..3).for_each(|_| editor.insert(letter));
        while editor.step_row(true) {
            editor.fit(8);
            let near = editor.caret_cell().0..(editor.caret_cell().0 + 60).min(editor.height() - 1);
            assert!(near.into_iter().all(|at| editor.row(at) == row));
        }
        assert_eq!(rows(&editor).concat(), letter.repeat(5003));
    }
}

#[test]
fn a_flag_is_deleted_whole_at_the_end_of_thousands() {
    let mut editor = Editor::new(&"🇯🇵".repeat(3000));
    editor.fit(9);
    editor.insert("x");
    (0..2).for_each(|_| editor.apply(TextEdit::DeleteBack));
    assert_eq!(editor.text(), "🇯🇵".repeat(2999));
}

#[test]
fn backspace_takes_one_mark_of_a_thai_syllable() {
    let mut editor = Editor::new("ที่");
    editor.apply(TextEdit::DeleteBack);
    assert_eq!(editor.text(), "ที");
}

#[test]
fn a_row_does_not_start_with_closing_punctuation() {
    let mut editor = Editor::new("删除旧表。继续");
    editor.fit(8);
    assert_eq!([editor.row(0), editor.row(1)], ["删除旧", "表。继续"]);
}
