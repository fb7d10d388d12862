//! With any text around the rows and among them, a log reads as the clean one does or is an error.

use super::printed_logs::{HEADINGS, LOGGERS, MESSAGES, lines_of, printed_by, values};
use fastrand::Rng;

const LOGS: u64 = 600;
const FRAMES: usize = 40;

fn word(rng: &mut Rng) -> String {
    (0..rng.usize(2..8)).map(|_| rng.char('a'..='w')).collect()
}

fn message(rng: &mut Rng) -> String {
    let (word, first, second) = (word(rng), rng.u32(..1000), rng.u32(..1000));
    match rng.u8(..6) {
        0 => format!("{word}: {first},{second}"),
        1 => format!("{word} ({first}, {second})"),
        2 => format!("{first} {word} é, {second}"),
        3 => format!("{word} {first}"),
        4 => word,
        _ => MESSAGES[rng.usize(..MESSAGES.len())].into(),
    }
}

/// The log's lines in one of the forms that a row may have.
fn in_some_form(lines: &[String], rng: &mut Rng) -> Vec<String> {
    let with_names = |row: &String| {
        let pairs = lines[0].split(',').zip(row.split(','));
        pairs.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
    };
    match rng.choice([",", ",", ", ", ";", " ", "="]).unwrap() {
        "=" => lines[1..].iter().map(with_names).collect(),
        separator => lines.iter().map(|line| line.replace(',', separator)).collect(),
    }
}

fn with_other_text(lines: &[String], rng: &mut Rng) -> String {
    let mut lines = in_some_form(lines, rng);
    // A tag changes never, now and then, or on every line.
    let (changes, mut tag) = (rng.choice([0.0, 0.05, 1.0]).unwrap(), word(rng));
    for line in &mut lines {
        if rng.f64() < changes {
            tag = word(rng);
        }
        *line = format!("[{tag}] {line}");
    }
    for _ in 0..rng.usize(..4) {
        lines.insert(rng.usize(..=lines.len()), message(rng));
    }
    printed_by(LOGGERS[rng.usize(..LOGGERS.len())], &lines)
}

#[test]
fn random_text_around_the_rows_and_among_them_never_gives_another_result() {
    let mut read = 0;
    for seed in 0..LOGS {
        let rng = &mut Rng::with_seed(seed);
        let lines = lines_of(HEADINGS[rng.usize(..HEADINGS.len())], FRAMES);
        let text = with_other_text(&lines, rng);
        if let Ok(found) = values(&text) {
            assert!(Ok(found) == values(&printed_by("@", &lines)), "seed {seed}:\n{text}");
            read += 1;
        }
    }
    assert!(10 * read >= 8 * LOGS, "only {read} of {LOGS} were read");
}

#[test]
fn a_message_that_cuts_into_a_row_anywhere_never_gives_another_result() {
    for seed in 0..LOGS {
        let rng = &mut Rng::with_seed(seed);
        let clean = lines_of(HEADINGS[rng.usize(..HEADINGS.len())], FRAMES);
        let mut lines = in_some_form(&clean, rng);
        let row = &mut lines[rng.usize(10..30)];
        row.insert_str(rng.usize(..=row.len()), &format!("{}\n", word(rng).to_uppercase()));
        let text = printed_by(rng.choice(["@", "[INFO] @", "12:30:%t game: @"]).unwrap(), &lines);
        if let Ok(found) = values(&text) {
            assert!(Ok(found) == values(&printed_by("@", &clean)), "seed {seed}:\n{text}");
        }
    }
}
