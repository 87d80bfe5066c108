//! What a label says besides its text: "(Recommended)" and "Other", in the languages that models most often answer in.

use std::sync::LazyLock;

use super::escapes;
use crate::form::Opt;
use crate::form::text::{clean, one_line};

type Words = &'static [&'static str];

/// In lower case, as all the words here.
const RECOMMENDED: Words = &[
    "recommended",
    "推荐",
    "推薦",
    "建议",
    "建議",
    "推奨",
    "おすすめ",
    "オススメ",
    "お勧め",
    "추천",
    "권장",
    "recomendado",
    "recomendada",
    "recommandé",
    "recommandée",
    "empfohlen",
    "consigliato",
    "consigliata",
    "raccomandato",
    "рекомендуется",
    "рекомендовано",
    "рекомендуемый",
    "рекомендую",
    "рекомендуємо",
    "zalecane",
    "zalecany",
    "aanbevolen",
    "önerilen",
    "khuyến nghị",
    "đề xuất",
    "disarankan",
    "direkomendasikan",
    "موصى به",
    "अनुशंसित",
];

const BRACKETS: [(char, char); 4] = [('(', ')'), ('（', '）'), ('[', ']'), ('【', '】')];

/// Labels that stand for the own-answer row. A clean call names that row by the first that no option has.
pub const OTHER: Words = &[
    "other",
    "something else",
    "其他",
    "其它",
    "その他",
    "기타",
    "otro",
    "otra",
    "otra opción",
    "otra cosa",
    "outro",
    "outra",
    "outra opção",
    "autre",
    "autre chose",
    "andere",
    "anderes",
    "sonstiges",
    "etwas anderes",
    "altro",
    "другое",
    "другой",
    "другой вариант",
    "інше",
    "inne",
    "anders",
    "diğer",
    "khác",
    "lainnya",
    "أخرى",
    "अन्य",
];

/// Labels that say no more than that the person will type the answer.
const OWN_ANSWER: Words = &[
    "please specify",
    "type something",
    "type something else",
    "type your own",
    "type my own",
    "enter your own",
    "let me type",
    "自定义输入",
    "自定义回答",
    "自由入力",
    "自由記述",
    "직접 입력",
    "otra respuesta",
    "outra resposta",
    "autre réponse",
    "eigene antwort",
    "altra risposta",
    "свой вариант",
    "свой ответ",
];

/// The words of "Type your own answer" and the like.
const BEFORE_OWN: Words = &["type", "write", "enter", "provide", "give", "let", "me", "i'll", "in", "a", "my", "your"];
const OWN: Words = &["own", "custom", "different", "other"];

/// Words with which the rest of an "Other" label, or its description, asks the person to type.
const INVITATIONS: Words = &["specify", "describe", "explain", "type", "write", "enter", "custom", "own", "free"];

/// The same in other languages, as parts of words, since those inflect or have no spaces.
const INVITATION_STEMS: Words = &[
    "说明",
    "說明",
    "输入",
    "輸入",
    "填写",
    "填寫",
    "注明",
    "註明",
    "描述",
    "指定",
    "自定义",
    "自訂",
    "入力",
    "記入",
    "記述",
    "具体的",
    "입력",
    "작성",
    "기재",
    "especifi",
    "describ",
    "descrev",
    "escrib",
    "escrev",
    "indiqu",
    "précis",
    "décri",
    "saisi",
    "angeben",
    "eingeben",
    "beschreib",
    "specifica",
    "descriv",
    "укаж",
    "указать",
    "опиш",
    "введ",
    "уточн",
    "напиш",
    "вкаж",
    "podaj",
    "wpisz",
    "namelijk",
    "specificeer",
    "belirt",
    "ghi rõ",
    "nhập",
    "sebutkan",
    "حدد",
    "تحديد",
    "बताएं",
];

/// No badge, and no label for the own answer, has more bytes.
const LONGEST: usize = 200;

/// The label that the reader makes of one that a model wrote.
pub fn label_as_read(given: &str) -> String {
    let given = clean(given);
    let mended = escapes::mend(&given, &mut true).ok().flatten();
    without_badge(&on_one_line(mended.as_deref().unwrap_or(&given).trim().to_owned())).to_owned()
}

pub fn on_one_line(label: String) -> String {
    if memchr::memchr2(b'\n', b'\t', label.as_bytes()).is_some() { one_line(&label) } else { label }
}

/// The label without a "(Recommended)" at its end or its start.
pub fn without_badge(mut label: &str) -> &str {
    let is_plain = |byte: Option<u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric());
    if is_plain(label.bytes().next()) && is_plain(label.bytes().next_back()) {
        return label;
    }
    let is_badge = |word: &str| word.len() <= LONGEST && RECOMMENDED.contains(&word.trim().to_lowercase().as_str());
    let strip = |label, (open, close): (char, char)| {
        let at_end = || str::strip_suffix(label, close)?.rsplit_once(open).filter(|(_, word)| is_badge(word));
        let at_start = || str::strip_prefix(label, open)?.split_once(close).filter(|(word, _)| is_badge(word));
        at_end().map(|(rest, _)| rest).or_else(|| at_start().map(|(_, rest)| rest))
    };
    // Each end is searched once more for each badge at the other, so the count must not grow with the label.
    for _ in 0..4 {
        match BRACKETS.into_iter().find_map(|brackets| strip(label, brackets)).map(str::trim) {
            Some(rest) if !rest.is_empty() => label = rest,
            _ => break,
        }
    }
    label
}

pub fn is_other(label: &str) -> bool {
    if label.len() > LONGEST || !may_be_other(label) {
        return false;
    }
    let label = label.to_lowercase();
    let label = label.trim_end_matches(['.', '…', ':', '：', '。', ' ']);
    let mut rests = OTHER.iter().chain(OWN_ANSWER).filter_map(|start| label.strip_prefix(start)).map(str::trim_start);
    rests.any(|rest| rest.is_empty() || (!rest.starts_with(char::is_alphanumeric) && invites_typing(rest)))
        || offers_own_answer(label)
}

/// Rules out nearly every label by its first two letters, since each of thousands is tried.
fn may_be_other(label: &str) -> bool {
    fn start(text: &str) -> [Option<char>; 2] {
        let lower = |c: char| if c.is_ascii() { Some(c.to_ascii_lowercase()) } else { c.to_lowercase().next() };
        let mut letters = text.chars().map_while(lower);
        [letters.next(), letters.next()]
    }
    static STARTS: LazyLock<Vec<[Option<char>; 2]>> = LazyLock::new(|| {
        let mut starts: Vec<_> = [OTHER, OWN_ANSWER, BEFORE_OWN, OWN].concat().into_iter().map(start).collect();
        // "A custom answer".
        starts.push(start("a "));
        starts.sort_unstable();
        starts
    });
    STARTS.binary_search(&start(label)).is_ok()
}

/// "Type your own answer" and "Custom response", but not "Write my own", which may be about code.
fn offers_own_answer(label: &str) -> bool {
    let mut words = label.rsplit(' ');
    words.next().is_some_and(|last| ["answer", "response"].contains(&last))
        && words.next().is_some_and(|word| OWN.contains(&word))
        && words.all(|word| BEFORE_OWN.contains(&word))
}

fn invites_typing(text: &str) -> bool {
    let text = text.to_lowercase();
    text.split(|c: char| !c.is_alphanumeric()).any(|word| INVITATIONS.contains(&word))
        || INVITATION_STEMS.iter().any(|stem| text.contains(stem))
}

/// Tells which of these options only stand for the own-answer row.
pub fn catch_all_among(options: &[Opt]) -> impl Fn(&Opt) -> bool + use<> {
    // "Outro" is Portuguese for "Other", and English for the end of what has an intro.
    let has_intro = options.iter().any(|option| option.label.eq_ignore_ascii_case("intro"));
    move |option| {
        // Some shapes require a description and others a value, so either alone says nothing. With more it is a real option.
        let has_meaning =
            || !option.description.is_empty() && !is_other(&option.value) && !invites_typing(&option.description);
        is_other(&option.label)
            && !has_meaning()
            && option.preview.is_empty()
            && !option.recommended
            && !(has_intro && option.label.eq_ignore_ascii_case("outro"))
    }
}
