//! Trying a few readings on the top of a file, and making the best of them for all of it.

use encoding_rs::Encoding;

use super::choices::{Clues, Cut, Lines, ReadingChoices};
use super::cut::{self, Cutter};
use super::formats::{Content, Document};
use super::headings::language_named;
use super::layout::{self, Top};
use super::report::{ReadError, Reason, Rival, Warning};
use super::score::{Columns, Score, score};
use super::table::{Origin, Row, SAMPLE_ROWS, Table};
use super::trust::trust;
use super::unfold::{self, longest_word};

/// A reading whose merit is within this of the best one's is worth asking about.
const CLOSE: f32 = 0.08;
const MUCH_UNUSED: f32 = 0.25;

/// A file as the best reading has it. Ticking a row changes nothing here.
#[derive(Debug)]
pub struct Grid {
    pub(super) table: Table,
    /// For each row, what it is if it is no entry.
    pub(super) reasons: Vec<Option<Reason>>,
    pub columns: Columns,
    /// None for a format that has cells of its own.
    pub cut: Option<Cut>,
    /// None for one that says what its lines hold.
    pub lines: Option<Lines>,
    /// It has cells of its own, or was cut at a gap or as a spreadsheet is.
    pub(super) is_cut_surely: bool,
    /// None for a format that has no encoding to choose.
    pub encoding: Option<&'static Encoding>,
    /// A workbook's sheets, and the place of the one that was read.
    pub sheets: (Vec<String>, usize),
}

struct Trial {
    cutter: Option<Cutter>,
    lines: Lines,
    score: Score,
    /// The word and the clue of each row.
    pairs: Vec<(String, String)>,
}

pub(super) fn best(
    Document { content, encoding, sheets, warnings }: Document,
    choices: &ReadingChoices,
) -> Result<Grid, ReadError> {
    let mut choices = choices.clone();
    // To vouch for a header says nothing about where the lines are cut.
    if choices.header == Some(true) && choices.cut.is_none() {
        let trials = try_all(&content, &ReadingChoices { header: None, ..choices.clone() });
        choices.cut = trials.ok().and_then(|mut trials| trials.swap_remove(0).cutter).map(|cutter| cutter.cut);
    }
    let choices = &choices;
    let trials = try_all(&content, choices)?;
    let best = &trials[0];
    let mut table = match (content, &best.cutter) {
        (Content::Grid(table), _) => table,
        (Content::Lines(text), Some(cutter)) => cutter.apply(&text)?,
        (Content::Lines(_), None) => Table::default(),
    };
    let top = arrange(&mut table, best.cutter.as_ref(), best.lines, choices)?;
    let columns = best.score.columns;
    let header = top.header.map(|header| &table.rows[header]);
    let language = header.and_then(|header| language_named(header.cell(columns.word))).filter(|tag| !tag.is_empty());
    table.language = language.map(Into::into).or(table.language.take());
    table.warnings.splice(..0, warnings);
    if !choices.has_columns() {
        table.warnings.extend(doubt(&trials));
    }
    Ok(Grid {
        reasons: (0..table.rows.len()).map(|place| top.reason(&table, place)).collect(),
        columns,
        cut: best.cutter.as_ref().map(|cutter| cutter.cut.clone()),
        is_cut_surely: best.cutter.as_ref().is_none_or(|it| !it.is_once && it.cut != Cut::At(",".into())),
        lines: (table.origin == Origin::Person).then_some(best.lines),
        table,
        encoding,
        sheets,
    })
}

/// There is at least one, and the best comes first.
fn try_all(content: &Content, choices: &ReadingChoices) -> Result<Vec<Trial>, ReadError> {
    let mut samples = Vec::new();
    match content {
        Content::Grid(table) => samples.push((None, table.sample())),
        Content::Lines(text) => {
            let text = cut::sample(text);
            let is_uncut = choices.lines == Some(Lines::TwoLines);
            let chosen = choices.cut.clone().or(is_uncut.then_some(Cut::None));
            for cut in chosen.map_or_else(|| cut::learn(&text), |cut| vec![cut]) {
                for cutter in cut::cutters(cut, &text) {
                    samples.push((Some(cutter.clone()), cutter.apply(&text)?));
                }
            }
        }
    }
    let mut trials = Vec::new();
    let mut failure = None;
    for lines in Lines::ALL {
        for (cutter, sample) in &samples {
            let Some(trust) = trust(sample, cutter.as_ref(), lines, choices) else { continue };
            match try_one(sample.clone(), cutter.clone(), lines, choices) {
                Ok(trial) => {
                    trials.push(Trial { score: Score { merit: trust * trial.score.merit, ..trial.score }, ..trial });
                }
                Err(error) => failure = failure.or(Some(error)),
            }
        }
    }
    // The sort is stable, so the earlier of two that tie stays ahead.
    trials.sort_by(|one, other| other.score.merit.total_cmp(&one.score.merit));
    failure.filter(|_| trials.is_empty()).map_or(Ok(trials), Err)
}

fn try_one(
    mut table: Table,
    cutter: Option<Cutter>,
    lines: Lines,
    choices: &ReadingChoices,
) -> Result<Trial, ReadError> {
    let top = arrange(&mut table, cutter.as_ref(), lines, choices)?;
    let is_an_entry = |&place: &usize| top.reason(&table, place).is_none();
    let rows: Vec<_> = (0..table.rows.len()).filter(is_an_entry).take(SAMPLE_ROWS).map(|it| &table.rows[it]).collect();
    let header = top.header.filter(|_| matches!(lines, Lines::OneWord | Lines::LongClues)).map(|it| &table.rows[it]);
    // A format that has only words and clues has them in that order.
    let clues = if rows.iter().chain(&header).any(|row| row.width > 1) { Clues::Column(1) } else { Clues::None };
    let fixed = ReadingChoices { column: Some(0), clues, ..ReadingChoices::default() };
    let is_fixed = table.origin >= Origin::Dictionary && !choices.has_columns();
    let score = score(header, &rows, if is_fixed { &fixed } else { choices })?;
    let Columns { word, clue, .. } = score.columns;
    let pair = |row: &&Row| (row.cell(word).to_owned(), clue.map_or("", |clue| row.cell(clue)).to_owned());
    Ok(Trial { pairs: rows.iter().map(pair).collect(), cutter, lines, score })
}

/// Gives each entry a row of its own.
fn arrange(
    table: &mut Table,
    cutter: Option<&Cutter>,
    lines: Lines,
    choices: &ReadingChoices,
) -> Result<Top, ReadError> {
    let top = Top::of(table, choices.header);
    if table.origin != Origin::Person {
        return Ok(top);
    }
    let mut body = table.rows.split_off(top.rows);
    let header = top.header.map(|header| &table.rows[header]);
    match lines {
        Lines::ManyWords => body = unfold::many_words(&body)?,
        Lines::TwoLines => body = unfold::two_lines(&body),
        Lines::LongClues => {
            body = unfold::long_clues(&body, if choices.lines.is_some() { 0 } else { longest_word(&body) });
        }
        Lines::OneWord => match (layout::period(header, &body), cutter) {
            (Some(width), _) => {
                body = unfold::side_by_side(&body, width);
                let first = top.header.map(|header| unfold::side_by_side(&table.rows[header..], width).swap_remove(0));
                table.rows.truncate(top.header.unwrap_or(top.rows));
                table.rows.extend(first);
            }
            (None, Some(cutter)) if !choices.has_columns() => {
                let width = header.map_or_else(|| usual_width(&body), |header| header.width);
                cutter.mend_long_rows(&mut body, width.max(2));
            }
            _ => {}
        },
    }
    table.rows.append(&mut body);
    Ok(top)
}

fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().take(SAMPLE_ROWS).map(|row| row.width).filter(|&width| width > 1).collect();
    widths.sort_unstable();
    widths.get(widths.len().saturating_sub(1) / 2).copied().unwrap_or(1)
}

/// A close runner-up that gives other words, or much text that is left unused.
fn doubt(trials: &[Trial]) -> Option<Warning> {
    let (best, others) = trials.split_first()?;
    let is_a_rival = |other: &&Trial| other.score.merit > best.score.merit - CLOSE && !gives_the_same(best, other);
    let Some(rival) = others.iter().find(is_a_rival) else {
        let Columns { word, clue, .. } = best.score.columns;
        return (best.score.unused > MUCH_UNUSED).then_some(Warning::MuchUnused { word, clue });
    };
    let place = best.pairs.iter().zip(&rival.pairs).take_while(|(one, other)| one == other).count();
    let side = |trial: &Trial| {
        let shown = trial.pairs.iter().skip(place.min(trial.pairs.len().saturating_sub(1))).take(2);
        let example = shown.map(|(word, clue)| if clue.is_empty() { word.clone() } else { format!("{word} ({clue})") });
        Rival {
            cut: trial.cutter.as_ref().map(|cutter| cutter.cut.clone()),
            lines: trial.lines,
            example: example.collect(),
        }
    };
    Some(Warning::TwoReadings(Box::new([side(best), side(rival)])))
}

/// Two that the user could not tell apart by a flag are one reading too.
fn gives_the_same(one: &Trial, other: &Trial) -> bool {
    let flags = |trial: &Trial| (trial.cutter.as_ref().map(|cutter| cutter.cut.clone()), trial.lines);
    one.pairs == other.pairs || flags(one) == flags(other)
}
