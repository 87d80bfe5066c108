//! A question's `dateFormat`: checks and prints dates by the date-fns letters y, M, d, H and m.

use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime;

use super::field::in_ascii;

#[derive(Clone, Debug, PartialEq)]
pub struct DateFormat {
    pattern: String,
    strftime: String,
    has_time: bool,
}

impl DateFormat {
    pub const DATE: &str = "yyyy-MM-dd";
    pub const DATE_AND_TIME: &str = "yyyy-MM-dd HH:mm";

    pub fn new(pattern: &str) -> Result<Self, String> {
        let mut strftime = String::new();
        let mut parts = Vec::new();
        // Every second piece is a quoted literal.
        for (piece, quoted) in pattern.split('\'').zip([false, true].into_iter().cycle()) {
            for run in piece.chars().collect::<Vec<_>>().chunk_by(|a, b| a == b) {
                if quoted || !run[0].is_ascii_alphabetic() || run == ['T'] {
                    strftime.push_str(&String::from_iter(run).replace('%', "%%"));
                    continue;
                }
                let (part, directive) = directive(run[0], run.len()).ok_or_else(|| {
                    format!(
                        "\"{}\" is not supported; use only y, M, d, H and m",
                        String::from_iter(&run[..run.len().min(9)])
                    )
                })?;
                parts.push(part);
                strftime.push_str(directive);
            }
        }
        parts.sort_unstable();
        let has_time = parts == ['H', 'M', 'd', 'm', 'y'];
        if !has_time && parts != ['M', 'd', 'y'] {
            return Err(format!(
                "needs y, M and d once each, and H and m both or neither, as in {}",
                Self::DATE_AND_TIME
            ));
        }
        Ok(Self { pattern: pattern.to_owned(), strftime, has_time })
    }

    /// The format as the call gave it, which is also the hint for the person.
    pub fn pattern(&self) -> &str {
        &self.pattern
    }

    pub fn has_time(&self) -> bool {
        self.has_time
    }

    /// The date, if the text can only be that one.
    pub fn parse(&self, text: &str) -> Option<DateTime> {
        <[DateTime; 1]>::try_from(self.readings(text)).ok().map(|[date]| date)
    }

    /// The dates that a text can be: one if it is in this format, and two if it leaves open which number is the month.
    pub fn readings(&self, text: &str) -> Vec<DateTime> {
        let Some(text) = super::field::if_short(text).map(in_ascii) else { return Vec::new() };
        self.in_this_format(&text).map_or_else(|| self.in_any_order(&text), |date| vec![date])
    }

    /// Three numbers with a year of four digits first or last, and then hours and minutes if this format has them.
    fn in_any_order(&self, text: &str) -> Vec<DateTime> {
        // Any other word, such as "pm", may change what the numbers mean.
        let is_between = |it: char| " ,.-/:。・ー年月日時时分년월일시분".contains(it);
        let runs: Vec<_> = text.split(is_between).filter(|run| !run.is_empty()).collect();
        let is_plain =
            !text.starts_with(is_between) && runs.iter().all(|run| run.bytes().all(|it| it.is_ascii_digit()));
        let (day, [hour, minute]) = match (&runs[..], self.has_time) {
            (&[a, b, c], false) if is_plain => ([a, b, c], ["0", "0"]),
            (&[a, b, c, hour, minute], true) if is_plain => ([a, b, c], [hour, minute]),
            _ => return Vec::new(),
        };
        let date = |year: &str, month: &str, day: &str| {
            let year = year.parse().ok().filter(|year| *year >= 1000)?;
            let [month, day, hour, minute] = [month, day, hour, minute].map(|run| run.parse().ok());
            DateTime::new(year, month?, day?, hour?, minute?, 0, 0).ok()
        };
        let [a, b, c] = day;
        let mut dates: Vec<_> = [date(a, b, c), date(c, b, a), date(c, a, b)].into_iter().flatten().collect();
        dates.dedup();
        dates
    }

    /// Leading zeros may be left out.
    fn in_this_format(&self, text: &str) -> Option<DateTime> {
        let date = strtime::parse(in_ascii(&self.strftime), text).ok()?.to_datetime().ok()?;
        let printed = in_ascii(&self.print(date));
        // The parser alone would take "27-1-2" for the year 27, and guess where "2027111" divides.
        let is_unpadded = || date.year() >= 1000 && without_leading_zeros(&printed) == without_leading_zeros(text);
        (date.year() > 0 && (printed.eq_ignore_ascii_case(text) || is_unpadded())).then_some(date)
    }

    pub fn print(&self, date: DateTime) -> String {
        date.strftime(&self.strftime).to_string()
    }

    /// The text in this format, from this format or from ISO 8601, which models and date controls give.
    pub fn adopt(&self, text: &str) -> Option<String> {
        let in_iso = || text.trim().trim_end_matches('Z').parse().ok();
        let date = self.parse(text).or_else(|| self.whole_day(text).map(DateTime::from)).or_else(in_iso)?;
        Some(self.print(date))
    }

    /// In a format that has a time, the day that a text without one names: in ISO 8601, or as this format writes days.
    pub fn whole_day(&self, text: &str) -> Option<Date> {
        if !self.has_time || self.parse(text).is_some() {
            return None;
        }
        let places = |directives: &[&str]| -> Vec<_> {
            let found = directives.iter().filter_map(|it| self.strftime.find(it).map(|at| [at, at + it.len()]));
            found.flatten().collect()
        };
        let day = places(&["%y", "%Y", "%-m", "%m", "%b", "%B", "%-d", "%d"]);
        let without_time = &self.strftime[*day.iter().min()?..*day.iter().max()?];
        let text = in_ascii(text);
        // What follows the day in the format, such as 日, may be there too.
        let text = text.trim_end_matches(|c: char| !c.is_ascii() && self.strftime.contains(c));
        let read = |pattern: &str| strtime::parse(in_ascii(pattern), text).ok()?.to_date().ok();
        [without_time, "%Y-%m-%d"].into_iter().find_map(|pattern| read(pattern).filter(|day| day.year() >= 1000))
    }
}

fn without_leading_zeros(text: &str) -> Vec<u8> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let unpadded = runs.map(|run| if let [b'0', last] = run { std::slice::from_ref(last) } else { run });
    unpadded.flatten().map(u8::to_ascii_lowercase).collect()
}

/// The part of a date that a run of one letter stands for, and its `strftime` directive.
fn directive(letter: char, count: usize) -> Option<(char, &'static str)> {
    Some(match (letter, count) {
        ('y' | 'Y', 2) => ('y', "%y"),
        ('y' | 'Y', 1 | 4) => ('y', "%Y"),
        ('M', 1) => ('M', "%-m"),
        ('M', 2) => ('M', "%m"),
        ('M', 3) => ('M', "%b"),
        ('M', 4) => ('M', "%B"),
        ('d' | 'D', 1) => ('d', "%-d"),
        ('d' | 'D', 2) => ('d', "%d"),
        ('H', 1) => ('H', "%-H"),
        ('H', 2) => ('H', "%H"),
        ('m', 1) => ('m', "%-M"),
        ('m', 2) => ('m', "%M"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_dates_in_the_format_pass() {
        let format = DateFormat::new(DateFormat::DATE).unwrap();
        assert_eq!(format.parse(" 2028-02-29 "), Some(jiff::civil::date(2028, 2, 29).at(0, 0, 0, 0)));
        for bad in ["2027-02-31", "2027-02-29", "2027-01-02banana", "27-01-02", "-2027-01-02", ""] {
            assert_eq!(format.parse(bad), None, "{bad}");
        }
    }

    #[test]
    fn leading_zeros_may_be_left_out_where_that_leaves_no_doubt() {
        let read = |pattern, text| DateFormat::new(pattern).unwrap().parse(text).map(|date| date.to_string());
        assert_eq!(read(DateFormat::DATE, "２０２７－３－１").unwrap(), "2027-03-01T00:00:00");
        assert_eq!(read("d/M/yyyy H:mm", "01/03/2027 09:05").unwrap(), "2027-03-01T09:05:00");
        assert_eq!(read("yyyyMMdd", "2027111"), None);
    }

    #[test]
    fn a_date_in_another_format_is_read_if_it_can_only_be_one_day() {
        let read = |pattern, text| {
            let format = DateFormat::new(pattern).unwrap();
            format.readings(text).into_iter().map(|date| format.print(date)).collect::<Vec<_>>().join(" or ")
        };
        for text in ["15.01.2027", "1/15/2027", "2027/1/15", "2027年1月15日", "2027. 1. 15.", "۲۰۲۷/۰۱/۱۵"] {
            assert_eq!(read(DateFormat::DATE, text), "2027-01-15", "{text}");
        }
        assert_eq!(read(DateFormat::DATE, "3.3.2027"), "2027-03-03");
        assert_eq!(read(DateFormat::DATE, "05.01.2027"), "2027-01-05 or 2027-05-01");
        assert_eq!(read("MM/dd/yyyy", "05/01/2027"), "05/01/2027");
        assert_eq!(read(DateFormat::DATE_AND_TIME, "15.01.2027, 9:30"), "2027-01-15 09:30");
        for text in ["15.01.2027", "1/15/2027 9:30 pm", "2027年1月15日 午後3時30分"] {
            assert_eq!(read(DateFormat::DATE_AND_TIME, text), "", "{text}");
        }
        for text in ["15.01.27", "31.02.2027", "2027-15-01"] {
            assert_eq!(read(DateFormat::DATE, text), "", "{text}");
        }
    }

    #[test]
    fn formats_print_and_read_back() {
        let date = jiff::civil::date(2027, 3, 4).at(5, 6, 0, 0);
        for (pattern, text) in [
            ("yyyy-MM-dd HH:mm", "2027-03-04 05:06"),
            ("d/M/yy", "4/3/27"),
            ("yyyyMMdd", "20270304"),
            ("YYYY-MM-DD", "2027-03-04"),
            ("yyyy年M月d日", "2027年3月4日"),
            ("d MMM yyyy 'at' H:mm", "4 Mar 2027 at 5:06"),
        ] {
            let format = DateFormat::new(pattern).unwrap();
            assert_eq!(format.print(date), text);
            assert_eq!(format.parse(text).map(|read| read.date()), Some(date.date()), "{pattern}");
        }
    }

    #[test]
    fn incomplete_and_unsupported_formats_are_refused() {
        for pattern in ["yyyy-MM", "yyyy-MM-dd HH", "yyyy-MM-dd hh:mm a", "yyyy-MM-dd HH:mm:ss", "yyyy-mm-dd"] {
            assert!(DateFormat::new(pattern).is_err(), "{pattern}");
        }
    }
}
