//! The few shapes that a statement's answer has.

use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Result, Row};
use serde::de::DeserializeOwned;

/// Runs a statement whose count of rows is of no interest.
pub fn run(connection: &Connection, statement: &str, values: impl Params) -> Result<()> {
    connection.prepare_cached(statement)?.execute(values)?;
    Ok(())
}

/// The first column of the first row, if there is one.
pub fn first<T: FromSql>(connection: &Connection, query: &str, values: impl Params) -> Result<Option<T>> {
    connection.prepare_cached(query)?.query_row(values, |row| row.get(0)).optional()
}

/// The same, for a column of JSON. None too if that cannot be read.
pub fn json<T: DeserializeOwned>(connection: &Connection, query: &str, values: impl Params) -> Result<Option<T>> {
    let text: Option<String> = first(connection, query, values)?;
    Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
}

/// The first column of every row.
pub fn column<T: FromSql>(connection: &Connection, query: &str, values: impl Params) -> Result<Vec<T>> {
    rows(connection, query, values, |row| row.get(0))
}

pub fn rows<T>(
    connection: &Connection,
    query: &str,
    values: impl Params,
    read: impl FnMut(&Row<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    connection.prepare_cached(query)?.query_map(values, read)?.collect()
}
