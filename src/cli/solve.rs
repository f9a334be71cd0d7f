//! `parlour solve`.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;

use super::{Failure, print, wording};
use crate::platform::folders;
use crate::platform::{log, log_failure};
use crate::rules::puzzle::{Board, BoardError};
use crate::rules::solver;
use crate::store::SolverCache;

/// In bytes. A 5×5 board with generous spacing takes a tenth of it.
const LONGEST_LINE: usize = 4096;

pub fn run(argument: &str) -> Result<(), Failure> {
    let tables = SolverCache::new(&folders::cache());
    if argument != "-" {
        return print(answer(argument, 1, &tables).map_err(Failure::Input)?);
    }
    let mut unsolved = 0;
    for_each_board(io::stdin().lock(), |text, line| {
        answer(text, line, &tables).map_or_else(
            |cause| {
                unsolved += 1;
                log(cause);
                Ok(())
            },
            print,
        )
    })?;
    if unsolved == 0 { Ok(()) } else { Err(Failure::Input(format!("boards with no answer: {unsolved}"))) }
}

/// A board is one line, or its rows on a line each. `take` gets its text, and the line where it starts.
fn for_each_board(
    input: impl io::BufRead,
    mut take: impl FnMut(&str, usize) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut rows = Vec::<String>::new();
    let mut first_line = 0;
    let mut flush = |rows: &mut Vec<String>, line| {
        if rows.is_empty() { Ok(()) } else { take(&std::mem::take(rows).join("/"), line) }
    };
    for line in lines(input) {
        let (number, text) = line?;
        let width = tiles_in_row(&text);
        if rows.first().is_some_and(|row| tiles_in_row(row) != width) {
            flush(&mut rows, first_line)?;
        }
        if rows.is_empty() {
            first_line = number;
        }
        rows.extend((width != Some(0)).then_some(text));
        if width.is_none_or(|width| rows.len() == width) {
            flush(&mut rows, first_line)?;
        }
    }
    flush(&mut rows, first_line)
}

/// None unless the text could be one row of a board, or holds no tile at all.
fn tiles_in_row(text: &str) -> Option<usize> {
    match text.parse::<Board>() {
        Err(BoardError::WrongCount(count @ (0 | 3..=5))) => Some(count),
        _ => None,
    }
}

/// Each line with its number, whatever ends it.
fn lines(input: impl io::BufRead) -> impl Iterator<Item = Result<(usize, String), Failure>> {
    let mut bytes = input.bytes();
    let mut number = 0;
    let mut after_return = false;
    std::iter::from_fn(move || {
        number += 1;
        let mut line = Vec::new();
        while line.len() <= LONGEST_LINE {
            match bytes.next() {
                Some(Err(error)) => return Some(Err(format!("standard input cannot be read: {error}"))),
                Some(Ok(b'\n')) if std::mem::take(&mut after_return) && line.is_empty() => {}
                None if line.is_empty() => return None,
                end @ (None | Some(Ok(b'\n' | b'\r'))) => {
                    after_return = matches!(end, Some(Ok(b'\r')));
                    return Some(Ok((number, String::from_utf8_lossy(&line).replace('\u{feff}', ""))));
                }
                Some(Ok(byte)) => line.push(byte),
            }
        }
        Some(Err(format!("line {number} is longer than {LONGEST_LINE} bytes, which no board is")))
    })
    .map(|line| line.map_err(Failure::Input))
}

fn answer(text: &str, line: usize, tables: &SolverCache) -> Result<String, String> {
    let board: Board = text.parse().map_err(|error| format!("line {line}: {}", wording::board_error(&error)))?;
    let plan = solver::solve(board, || tables.patterns(&show_progress), &AtomicBool::new(false));
    let plan = plan.ok_or_else(|| format!("line {line}: no solution was found"))?;
    let numbers = std::iter::once(plan.length().to_string()).chain(plan.tiles().iter().map(u8::to_string));
    Ok(numbers.collect::<Vec<_>>().join(" ") + "\n")
}

fn show_progress(share: f32) {
    if io::stderr().is_terminal() {
        let text =
            if share < 1.0 { format!("Making the solver's tables: {:.0}%", share * 100.0) } else { String::new() };
        log_failure("progress cannot be shown", write!(io::stderr(), "\r{text:40}\r"));
    }
}
