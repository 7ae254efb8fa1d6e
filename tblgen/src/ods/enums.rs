//! Integer enums and bit enums.

use toy_decl::EnumDecl;

use super::builder::Builder;
use super::{Enum, cpp, leak, leak_all, leak_text};
use crate::{Record, Result};

impl<'r> Builder<'r> {
    pub(super) fn add_enums(&mut self) -> Result<()> {
        for record in self.records.defs_of("EnumInfo") {
            let enumeration = self.enumeration(record)?;
            self.indices.insert(record, self.model.enums.len());
            self.model.enums.push(enumeration);
        }
        Ok(())
    }

    /// The index of the enum that the record is, or that its field `enum` holds.
    pub(super) fn enum_of(&self, record: Record<'r>) -> Option<usize> {
        let record = record.record("enum").unwrap_or(record);
        record.is_a("EnumInfo").then(|| self.indices[&record])
    }

    fn enumeration(&self, record: Record<'r>) -> Result<Enum> {
        let item = self.item(record, record.string("className"));
        let name = leak_text(&item.rust_name);
        let width = u8::try_from(record.integer("bitwidth")).unwrap_or(0);
        if !(1..=64).contains(&width) {
            return Err(record.error(format!("the enum '{name}' must be 1 to 64 bits wide")));
        }
        let separator = record
            .is_a("BitEnumBase")
            .then(|| record.string("separator"));
        if separator.is_some_and(|text| !matches!(text.trim(), "|" | ",")) {
            let message = "a separator is '|' or ',', with any spaces";
            return Err(record.error_in("separator", message));
        }

        let mut cases: Vec<(&str, u64)> = Vec::new();
        let mut symbols: Vec<String> = Vec::new();
        for case in record.records("enumerants") {
            let (symbol, keyword) = (case.string("symbol"), case.string("str"));
            // A negative case has the bits of two's complement.
            let value = match case.integer("value") {
                negative @ ..0 if negative >> (width - 1) == -1 => {
                    negative as u64 & u64::MAX >> (64 - width)
                }
                value => value as u64,
            };
            let mistake = if symbols.iter().any(|other| other == symbol) {
                format!("has two cases named '{symbol}'")
            } else if cases.iter().any(|other| other.0 == keyword) {
                format!("has two cases written '{keyword}'")
            } else if separator.is_none() && cases.iter().any(|other| other.1 == value) {
                format!("has two cases with the value {value}")
            } else if width < 64 && value >> width != 0 {
                format!("has {width} bits, too few for the case '{symbol}'")
            } else {
                cases.push((leak_text(keyword), value));
                symbols.push(symbol.to_owned());
                continue;
            };
            return Err(record.error(format!("the enum '{name}' {mistake}")));
        }
        if cases.is_empty() {
            return Err(record.error(format!("the enum '{name}' has no cases")));
        }

        let decl = leak(EnumDecl {
            name,
            summary: leak_text(&item.summary),
            cases: leak_all(cases),
            separator: separator.map(leak_text),
            prefers_groups: record.flag("printBitEnumPrimaryGroups"),
        });
        Ok(Enum {
            item,
            decl,
            width,
            symbols,
            is_non_exhaustive: record.flag("nonExhaustive"),
        })
    }
}

impl Enum {
    /// The indices of the cases in `Window::Flat`, `Flat` or `flat`; for a bit enum, joined by `|`.
    pub(super) fn cases_in(&self, text: &str) -> Result<Vec<usize>, String> {
        let names: Vec<_> = match self.decl.separator {
            Some(_) => text.split(['|', ',']).collect(),
            None => vec![text],
        };
        let keywords = || self.decl.cases.iter().map(|case| case.0);
        let symbols = || self.symbols.iter().map(String::as_str);
        let find = |path: &str| {
            let name = cpp::split_path(path).1;
            let by_symbol = symbols().position(|symbol| symbol == name);
            by_symbol
                .or_else(|| keywords().position(|keyword| keyword == name))
                .ok_or_else(|| {
                    let message = format!("'{name}' is not a case of '{}'", self.decl.name);
                    match toy_decl::closest_name(name, symbols().chain(keywords())) {
                        Some(close) => format!("{message}; did you mean '{close}'?"),
                        None => message,
                    }
                })
        };
        names.into_iter().map(find).collect()
    }

    /// The value of the cases in `text`.
    pub(super) fn value_of(&self, text: &str) -> Result<u64, String> {
        let cases = self.cases_in(text)?.into_iter();
        Ok(cases.fold(0, |value, case| value | self.decl.cases[case].1))
    }

    /// The cases in `text`, as MLIR text writes them.
    pub(super) fn keywords_of(&self, text: &str) -> Result<String, String> {
        let cases = self.cases_in(text)?.into_iter();
        let keywords: Vec<_> = cases.map(|case| self.decl.cases[case].0).collect();
        Ok(keywords.join(self.decl.separator.unwrap_or_default()))
    }
}
