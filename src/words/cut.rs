//! Learning from a text where its lines may be cut, and cutting them.

use std::collections::BTreeMap;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use super::choices::Cut;
use super::delimited::{self, Cells};
use super::headings::{is_marked, is_numbered};
use super::looks::{is_emoji, scripts};
use super::markers::without_marker;
use super::report::ReadError;
use super::table::{Row, SAMPLE_ROWS, STYLE_MARK, Table};

/// A spreadsheet's, which come with quoting.
const DELIMITERS: [&str; 3] = [";", ",", "|"];
/// These are tried even where only a few lines have them.
const USUAL: [&str; 5] = [" - ", "–", "—", ":", "="];
/// A word processor turns some of a writer's hyphens into dashes, and leaves others.
const DASHES: [&str; 3] = [" - ", "–", "—"];
const GAP: &str = "  ";
const SAMPLE_BYTES: usize = 100_000;
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('（', '）')];

/// A cut, and whether only its first place in a line counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cutter {
    pub cut: Cut,
    pub is_once: bool,
}

/// The first lines of a text. One empty line stands for any number.
pub(super) fn sample(text: &str) -> String {
    let mut sample = String::new();
    let mut filled = 0;
    for line in text.lines() {
        if !line.trim().is_empty() {
            sample += &line[..line.floor_char_boundary(SAMPLE_BYTES)];
            sample.push('\n');
            filled += 1;
        } else if !sample.ends_with("\n\n") {
            sample.push('\n');
        }
        if filled == SAMPLE_ROWS || sample.len() > SAMPLE_BYTES {
            break;
        }
    }
    sample
}

/// Each run of punctuation between two pieces of text that could not be part of a word.
pub(super) fn separators(text: &str) -> Vec<&str> {
    let categories = CodePointMapData::<GeneralCategory>::new();
    let is_text = |character: char| {
        character.is_alphanumeric()
            || is_emoji(character)
            || "'’\"“”„«»()[]（）!?¡¿&*\u{fffd}".contains(character)
            || GeneralCategoryGroup::Mark.contains(categories.get(character))
    };
    let inner = text.trim_matches(|character| !is_text(character));
    let runs = inner.split(is_text).map(|run| run.trim_start_matches(['.', '…']).trim_end_matches(STYLE_MARK));
    let dots = inner.contains("...").then_some("...");
    let as_typed = |run| match str::trim(run).trim_start_matches(STYLE_MARK).trim() {
        "" | "." => None,
        // These are also found inside words, and part them only with a space.
        "-" | "/" => run.contains(' ').then(|| if run.contains('-') && run.len() > 2 { " - " } else { run }),
        other => Some(other),
    };
    runs.filter_map(as_typed).chain(dots).collect()
}

/// The cuts that are worth trying on a sample. Of those that do equally well, the first is best.
pub(super) fn learn(sample: &str) -> Vec<Cut> {
    let mut lines: Vec<_> = sample.lines().map(|line| without_marker(line.trim(), false)).collect();
    // Headings have no say, unless they label most of the lines.
    let are_labels = lines.iter().filter(|line| is_numbered(line)).count() * 2 > lines.len();
    lines.retain(|line| line.contains(char::is_alphanumeric) && (!is_marked(line) || are_labels && is_numbered(line)));
    let count = |has_it: &dyn Fn(&str) -> bool| lines.iter().filter(|line| has_it(line)).count();
    let is_most = |count: usize| count * 2 > lines.len();

    if let Some(cut) = only_gap(&lines) {
        return vec![cut];
    }

    let mut runs = BTreeMap::<&str, usize>::new();
    for line in &lines {
        let mut found = separators(line);
        found.extend(DELIMITERS.iter().filter(|&&delimiter| line.contains(delimiter)));
        found.sort_unstable();
        found.dedup();
        for run in found {
            *runs.entry(run).or_default() += 1;
        }
    }
    // Nobody puts a tab in a clue, so nothing that fewer lines have can be the cut.
    let tabs = count(&|line| line.trim_start_matches(|it: char| !it.is_alphabetic()).contains('\t'));
    let is_usual = |run: &str| DELIMITERS.contains(&run) || USUAL.contains(&run);
    runs.retain(|run, count| *count > tabs && !is_most(tabs) && (is_usual(run) || is_most(*count)));
    let mut runs: Vec<_> = runs.into_iter().collect();
    runs.sort_by_key(|&(run, count)| std::cmp::Reverse((count, run.len())));
    // Where most lines have `::`, the few that have `:` say nothing.
    if let Some(&(commonest, _)) = runs.first() {
        runs.retain(|(run, _)| *run == commonest || !commonest.contains(run));
    }

    let has_styles = !is_most(tabs) && is_most(count(&|line| line.contains(STYLE_MARK)));
    let mut cuts = Vec::from_iter(has_styles.then_some(Cut::Style));
    cuts.extend(runs.into_iter().take(6).map(|(run, _)| Cut::At(run.into())));
    if !is_most(tabs) && is_most(count(&|line| in_brackets(line).is_some())) {
        cuts.push(Cut::Bracket);
    }
    if !is_most(tabs) && is_most(count(&|line| line.contains(GAP))) {
        cuts.push(Cut::Gap);
    }
    cuts.extend((!has_styles).then_some(Cut::None));
    cuts
}

/// The gap that nearly every line has exactly once, if that leaves no other way to read them.
fn only_gap(lines: &[&str]) -> Option<Cut> {
    let nearly_all =
        |has_it: &dyn Fn(&str) -> bool| lines.iter().filter(|line| has_it(line)).count() * 5 > lines.len() * 4;
    let is_uneven = lines.iter().any(|line| line.contains("\t\t") || !line.contains('\t') && line.contains(GAP));
    let has_tabs = lines.iter().any(|line| line.contains('\t'));
    let is_once = |mark: &str| nearly_all(&|line| line.matches(mark).count() == 1);
    let is_bare =
        |word: &str| separators(&format!("{word}a")).is_empty() && !word.contains(['(', '[', '（', STYLE_MARK]);
    if has_tabs {
        (is_uneven && nearly_all(&|line| between_gaps(line).count() == 2)).then_some(Cut::Gap)
    } else if nearly_all(&|line| scripts(line).count() == 2 && is_bare(at_script(line)[0])) {
        Some(Cut::Script)
    } else {
        let is_first = nearly_all(&|line| separators(line).iter().find(|&&it| it != ",") == Some(&";"));
        let is_csv = nearly_all(&|line| line.split(',').nth(1).is_some_and(|it| !it.starts_with(' ')));
        (is_once(";") && is_first && !is_csv && !is_once(",") && !lines.iter().any(|line| line.contains('"')))
            .then(|| Cut::At(";".into()))
    }
}

fn between_gaps(line: &str) -> impl Iterator<Item = &str> {
    line.split('\t').flat_map(|cell| cell.split(GAP)).filter(|cell| !cell.trim().is_empty())
}

fn at_script(line: &str) -> [&str; 2] {
    line.split_at(scripts(line).nth(1).map_or(line.len(), |(place, _)| place)).into()
}

/// A writer's separator may come again in the clue. A spreadsheet would have put such a clue in quotes.
pub(super) fn cutters(cut: Cut, sample: &str) -> Vec<Cutter> {
    let is_a_writers = match &cut {
        Cut::At(text) if DELIMITERS.contains(&text.as_str()) => {
            let is_spaced = |part: &str| part.is_empty() || part.starts_with(' ');
            let are_spaced_from = |first| sample.lines().all(|line| line.split(text).skip(first).all(is_spaced));
            let comes_again = sample.lines().any(|line| line.matches(text).count() > 1) && !sample.contains('"');
            text != "|" && (are_spaced_from(1) || comes_again && are_spaced_from(2))
        }
        other => matches!(other, Cut::At(_)),
    };
    let once = is_a_writers.then(|| Cutter { cut: cut.clone(), is_once: true });
    once.into_iter().chain([Cutter { cut, is_once: false }]).collect()
}

impl Cutter {
    pub fn apply(&self, text: &str) -> Result<Table, ReadError> {
        let mut table = Table::default();
        match &self.cut {
            Cut::None => delimited::read(text, b'\t', &mut table)?,
            Cut::At(separator) if DELIMITERS.contains(&separator.as_str()) && !self.is_once => {
                delimited::read(text, separator.as_bytes()[0], &mut table)?;
            }
            _ => {
                let mut cells = Cells::new(text, self.cut.name().as_bytes()[0]);
                for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()) {
                    self.add_line(&mut table, number, line.trim(), &mut cells)?;
                }
            }
        }
        Ok(table)
    }

    fn add_line(&self, table: &mut Table, number: usize, line: &str, cells: &mut Cells) -> Result<(), ReadError> {
        match &self.cut {
            _ if line.starts_with("# ") || line.ends_with(':') && line.matches(':').count() == 1 => {
                table.push(number, [line])
            }
            Cut::At(separator) if DELIMITERS.contains(&separator.as_str()) => {
                let (word, after) = cells.split_first(line);
                table.put(number, 0, word)?;
                let clue = after.get(1..).unwrap_or_default().trim_end_matches(separator.as_str());
                match cells.split_first(clue) {
                    (quoted, "") => table.put(number, 1, quoted),
                    _ => table.put(number, 1, clue),
                }
            }
            Cut::At(separator) => {
                // Rows of dots or dashes differ in length.
                let is_filler = |it: char| separator.len() > 2 && separator.chars().all(|other| other == it);
                // A bullet may be the same mark as the separator.
                let line = line.strip_prefix(['-', '–', '—']).filter(|rest| rest.starts_with(' ')).unwrap_or(line);
                let parts = line.splitn(if self.is_once { 2 } else { usize::MAX }, as_in(line, separator));
                table.push(number, parts.map(|cell| cell.trim_matches(is_filler)))
            }
            Cut::Gap => table.push(number, between_gaps(line)),
            Cut::Script => table.push(number, at_script(line)),
            Cut::Bracket => table.push(number, in_brackets(line).unwrap_or([line, ""])),
            Cut::Style | Cut::None => {
                let (word, clue) = line.split_once(STYLE_MARK).unwrap_or((line, ""));
                let leads = [' ', ':', ',', '=', '-', '–', '—'];
                table.push(number, [word.trim_end_matches(leads), clue.trim_start_matches(leads)])
            }
        }
    }

    /// Where a clue was not put in quotes, its row has more cells than the others. They are joined again.
    pub fn mend_long_rows(&self, rows: &mut [Row], width: usize) {
        let Cut::At(separator) = &self.cut else { return };
        let joint = if DELIMITERS.contains(&separator.as_str()) || separator == ":" {
            format!("{separator} ")
        } else {
            separator.clone()
        };
        for row in rows.iter_mut().filter(|row| row.width > width) {
            let cells: Vec<_> = row.cells().collect();
            let last = cells[width - 1..].join(&joint);
            *row = Row::new(row.line, &[&cells[..width - 1], &[last.as_str()]].concat());
        }
    }
}

/// The separator as this line has it.
fn as_in<'a>(line: &str, separator: &'a str) -> &'a str {
    let is_another_dash = DASHES.contains(&separator) && !line.contains(separator);
    DASHES.into_iter().find(|dash| is_another_dash && line.contains(dash)).unwrap_or(separator)
}

fn in_brackets(line: &str) -> Option<[&str; 2]> {
    let (opening, closing) = BRACKETS.into_iter().find(|pair| line.ends_with(pair.1))?;
    let (word, clue) = line.strip_suffix(closing)?.split_once(opening)?;
    word.contains(char::is_alphabetic).then_some([word, clue])
}
