//! Reading the fields that the base library declares. An unset field reads as empty.

use super::Text;
use crate::{DagArgument, Error, Origin, Position, Record, Result, Value};

impl<'r> Record<'r> {
    pub(super) fn string(self, field: &str) -> &'r str {
        self.get(field).and_then(Value::as_str).unwrap_or_default()
    }

    pub(super) fn flag(self, field: &str) -> bool {
        self.get(field).and_then(Value::as_bool).unwrap_or_default()
    }

    pub(super) fn integer(self, field: &str) -> i64 {
        self.get(field).and_then(Value::as_int).unwrap_or_default()
    }

    pub(super) fn record(self, field: &str) -> Option<Record<'r>> {
        self.get(field)?.as_def()
    }

    /// The record in a field that must be set.
    pub(super) fn required(self, field: &str) -> Result<Record<'r>> {
        self.record(field)
            .ok_or_else(|| self.error_in(field, format!("the field '{field}' must be set")))
    }

    pub(super) fn values(self, field: &str) -> Vec<Value<'r>> {
        self.get(field).and_then(Value::as_list).unwrap_or_default()
    }

    pub(super) fn records(self, field: &str) -> Vec<Record<'r>> {
        let values = self.values(field).into_iter();
        values.filter_map(Value::as_def).collect()
    }

    /// The arguments of a dag, whose operator must be `operator`.
    pub(super) fn dag_arguments(self, field: &str, operator: &str) -> Result<Vec<DagArgument<'r>>> {
        let Some(dag) = self.get(field).and_then(Value::as_dag) else {
            return Ok(Vec::new());
        };
        if dag.operator().as_def().map(Record::name) != Some(operator) {
            let message = format!("'{field}' must be written as '({operator} ...)'");
            return Err(Error::new(dag.position(), message));
        }
        Ok(dag.arguments().collect())
    }

    /// The text of a field, unless it is blank.
    pub(super) fn code(self, field: &str) -> Option<Text> {
        self.text(field).filter(|code| !code.text.trim().is_empty())
    }

    pub(super) fn text(self, field: &str) -> Option<Text> {
        Some(Text {
            text: self.get(field)?.as_str()?.to_owned(),
            position: self.position_of(field),
        })
    }

    /// Markdown from a field, without the indentation that it has in the file.
    pub(super) fn prose(self, field: &str) -> String {
        let mut lines = self.string(field).lines();
        let first = lines.next().unwrap_or_default().trim();
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let filled = lines.clone().filter(|line| !line.trim().is_empty());
        let margin = filled.map(indent).min().unwrap_or(0);
        let rest = lines.map(|line| line.get(margin..).unwrap_or_default().trim_end());
        let lines: Vec<_> = std::iter::once(first).chain(rest).collect();
        lines.join("\n").trim_matches('\n').to_owned()
    }

    /// Where the field got its value, if that is in the user's text, or else the record.
    pub(super) fn position_of(self, field: &str) -> Position {
        let field = self.field(field);
        let value = field.and_then(|field| field.value().position());
        let mut candidates = value.into_iter().chain(field.map(|field| field.position()));
        candidates
            .find(|position| position.file().origin() != Origin::Embedded)
            .unwrap_or_else(|| self.position())
    }

    pub(super) fn error(self, message: impl Into<String>) -> Error {
        Error::new(self.position(), message)
    }

    pub(super) fn error_in(self, field: &str, message: impl Into<String>) -> Error {
        Error::new(self.position_of(field), message)
    }

    /// An error about a string that this record uses. Equal `Class<...>` values are one record,
    /// which remembers only its first use, so the string's own position may be another record's.
    pub(super) fn error_about(self, value: Value<'r>, message: impl Into<String>) -> Error {
        let here = self.position();
        let within = |position: &Position| {
            position.file().name() == here.file().name() && position.line() >= here.line()
        };
        Error::new(value.position().filter(within).unwrap_or(here), message)
    }
}
