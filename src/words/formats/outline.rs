//! An outline, in which the repeated heading or outer bullet is the entry. What is under it is its clue only if it has none.

use crate::words::cut::separators;
use crate::words::headings::is_marked;
use crate::words::looks::is_term;
use crate::words::table::STYLE_MARK;

/// The rank of an outer bullet, or of a plain line. Headings have those above it.
pub(super) const ITEM: usize = 7;

pub(super) struct Line {
    /// Counted from 0.
    pub number: usize,
    pub rank: usize,
    /// It is a sentence outside any bullet, which beside a list is a remark.
    pub is_aside: bool,
    pub text: String,
}

/// Each entry stays on its line, and headings and remarks start with `# `.
pub(super) fn to_text(mut lines: Vec<Line>, has_list: bool) -> String {
    let entries = (1..=ITEM).find(|&rank| has_entries_at(&lines, rank));
    if let Some(rank) = entries {
        fold(&mut lines, rank);
    }
    let mut text = String::new();
    let mut number = 0;
    for line in lines.iter().filter(|line| !line.text.is_empty()) {
        text.extend(std::iter::repeat_n('\n', line.number - std::mem::replace(&mut number, line.number)));
        let is_remark = entries.map_or(line.rank < ITEM, |rank| line.rank != rank) || line.is_aside && has_list;
        text.extend([if is_remark { "# " } else { "" }, &line.text]);
    }
    text
}

/// Each line of that rank, with those that are under it.
fn branches(lines: &[Line], rank: usize) -> Vec<&[Line]> {
    lines.chunk_by(|_, next| next.rank > rank).filter(|branch| branch[0].rank == rank).collect()
}

fn has_own_clue(line: &Line) -> bool {
    let after_style = line.text.split_once(STYLE_MARK).map_or("", |(_, rest)| rest);
    after_style.contains(char::is_alphabetic) || separators(&line.text).iter().any(|&mark| mark != ",")
}

/// What stands before a colon, as in "Meaning: a round hollow".
fn label(branch: &[Line]) -> Option<&str> {
    Some(branch.get(1)?.text.split_once(':')?.0)
}

fn has_labels(branches: &[&[Line]]) -> bool {
    let same = |pair: &&[&[Line]]| label(pair[0]).is_some() && label(pair[0]) == label(pair[1]);
    branches.windows(2).filter(same).count() * 2 >= branches.len()
}

/// Otherwise the lines of that rank only head groups of entries, or have nothing under them.
fn has_entries_at(lines: &[Line], rank: usize) -> bool {
    let branches = branches(lines, rank);
    let are_labelled = has_labels(&branches);
    let is_an_entry = |branch: &&&[Line]| {
        let [head, under @ ..] = *branch else { return false };
        let is_more_words = |line: &Line| line.text.split(',').count() > 2 && line.text.split(',').all(is_term);
        let is_a_clue =
            |line: &Line| (under.len() == 1 || !is_term(&line.text)) && !is_more_words(line) && !has_own_clue(line);
        let explains = under.first().is_some_and(|first| first.rank >= ITEM && (are_labelled || is_a_clue(first)));
        !is_marked(&head.text) && (explains || rank == ITEM && !under.is_empty() && has_own_clue(head))
    };
    branches.len() > 2 && branches.iter().filter(is_an_entry).count() * 2 > branches.len()
}

fn fold(lines: &mut [Line], rank: usize) {
    let branches = branches(lines, rank);
    let are_labelled = has_labels(&branches);
    let have_own_clues = branches.iter().filter(|branch| has_own_clue(&branch[0])).count() * 2 > branches.len();
    for branch in lines.chunk_by_mut(|_, next| next.rank > rank).filter(|branch| branch[0].rank == rank) {
        let [head, under @ ..] = branch else { continue };
        if let Some(first) = under.first().filter(|_| !have_own_clues) {
            let clue = first.text.split_once(':').filter(|_| are_labelled).map_or(&*first.text, |(_, clue)| clue);
            head.text = format!("{}\t{}", head.text, clue.replace('\t', " "));
        }
        head.is_aside &= under.is_empty();
        for line in under.iter_mut() {
            line.text.clear();
        }
    }
}
