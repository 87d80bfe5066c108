//! Reads a number as a person writes it, with the digits, decimal mark and grouping of their own country.

use super::field::{if_short, in_ascii, number};

/// Between groups of digits, and never a decimal mark. The last is the Arabic one.
const GROUPING: [char; 4] = [' ', '\'', '’', '٬'];
const ARABIC_DECIMAL_MARK: char = '٫';

/// What a typed text is as a value. Each value is in the spelling that the agent gets.
#[derive(Debug, PartialEq)]
pub enum Typed {
    Sure(String),
    /// Countries read it differently.
    Either(String, String),
    Unreadable,
}

pub fn read(text: &str) -> Typed {
    let Some(text) = if_short(text) else { return Typed::Unreadable };
    // A Japanese or Chinese input method gives these for the point and the minus.
    let text = in_ascii(text).replace('。', ".").replace(['ー', '−'], "-");
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let with_mark = |mark| Some(format!("{sign}{}", ungrouped(digits, mark)?)).filter(|it| number(it).is_some());
    match (with_mark('.'), with_mark(','), with_mark(ARABIC_DECIMAL_MARK)) {
        // Nobody writes a fraction with a last zero by chance, but "3.141" is how programs and agents write one.
        (Some(point), Some(comma), _) if point != comma && (digits.contains(',') || digits.ends_with('0')) => {
            let shortest = |text: String| number(&text).map_or(text, |value| value.to_string());
            let (whole, fraction) = if digits.contains(',') { (point, comma) } else { (comma, point) };
            Typed::Either(whole, shortest(fraction))
        }
        (Some(read), ..) | (_, Some(read), _) | (.., Some(read)) => Typed::Sure(read),
        _ if number(&text).is_some() => Typed::Sure(text),
        _ => Typed::Unreadable,
    }
}

/// The whole number that someone may have meant by a text such as "1.234", which is read as a fraction.
pub fn as_thousands(text: &str) -> Option<String> {
    let text = in_ascii(if_short(text)?);
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    number(&text).filter(|_| digits.contains('.'))?;
    Some(format!("{sign}{}", ungrouped(digits, ',')?))
}

/// The digits without their grouping and with a point, if they make sense with this decimal mark.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text.split_once(mark).map_or((text, None), |(whole, fraction)| (whole, Some(fraction)));
    let separator = whole.chars().find(|it| GROUPING.contains(it) || matches!(it, '.' | ','));
    let groups: Vec<_> = whole.split(|it| Some(it) == separator).collect();
    let is_grouped = match groups[..] {
        // India groups by two, except for the last group.
        [first, ref middle @ .., last] => {
            let all_have = |length| first.len() <= length && middle.iter().all(|group| group.len() == length);
            !first.starts_with('0') && last.len() == 3 && (all_have(3) || all_have(2))
        }
        _ => true,
    };
    let is_number = is_grouped && groups.iter().all(|group| is_digits(group)) && fraction.is_none_or(is_digits);
    is_number.then(|| groups.concat() + &fraction.map(|fraction| format!(".{fraction}")).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_with_one_meaning_is_taken_however_it_is_written() {
        for (typed, meant) in [
            ("۱۲", "12"),
            ("٣٫٥", "3.5"),
            ("١٬٠٠٠", "1000"),
            ("ー１。５", "-1.5"),
            ("1,5", "1.5"),
            ("0,125", "0.125"),
            ("0.100", "0.100"),
            ("1.50", "1.50"),
            ("3.141", "3.141"),
            ("1234.500", "1234.500"),
            ("1.000.000", "1000000"),
            ("−1.234,56", "-1234.56"),
            ("1,234.56", "1234.56"),
            ("1\u{202f}000", "1000"),
            ("1'000.5", "1000.5"),
            ("12,34,567", "1234567"),
            ("1e3", "1e3"),
            (".5", ".5"),
        ] {
            assert_eq!(read(typed), Typed::Sure(meant.into()), "{typed}");
        }
    }

    #[test]
    fn a_number_that_countries_read_differently_has_both_readings() {
        for (typed, whole, fraction) in
            [("1.000", "1000", "1"), ("-2.500", "-2500", "-2.5"), ("1,234", "1234", "1.234")]
        {
            assert_eq!(read(typed), Typed::Either(whole.into(), fraction.into()));
            assert_eq!([read(whole), read(fraction)], [Typed::Sure(whole.into()), Typed::Sure(fraction.into())]);
        }
    }

    #[test]
    fn a_list_a_version_or_a_date_is_no_number() {
        for typed in ["1, 5", "1 5", "1,2,3", "1.2.3", "15.01.2027", "1,000.000,5", "1 000,000.5", "1,", "-", "inf", ""]
        {
            assert_eq!(read(typed), Typed::Unreadable, "{typed}");
        }
    }
}
