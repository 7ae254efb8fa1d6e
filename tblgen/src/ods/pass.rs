//! Passes and their options.

use heck::{ToSnakeCase, ToUpperCamelCase};
use toy_decl::{OptionDecl, ParameterKind, PassAnchor, PassBody, PassDecl};

use super::builder::{Builder, Distinct};
use super::{Pass, PassOption, cpp, leak, leak_all, leak_text};
use crate::{Record, Result, Value};

impl<'r> Builder<'r> {
    pub(super) fn add_passes(&mut self) -> Result<()> {
        let mut names = Distinct::new("pass");
        for record in self.records.defs_of("PassBase") {
            let pass = self.pass(record)?;
            for name in [pass.decl.argument].iter().chain(pass.decl.aliases) {
                check_key(record, name)?;
                names.add(name, record)?;
            }
            if !matches!(pass.decl.body, PassBody::Code) {
                if let Some(option) = record.records("options").first() {
                    return Err(option.error(format!(
                        "'{}' is only declared, so no code could read an option",
                        pass.decl.argument
                    )));
                }
                if let Some(home) = self.home(&pass.item) {
                    self.additions(home).passes.push(*pass.decl);
                }
            }
            self.model.passes.push(pass);
        }
        Ok(())
    }

    fn pass(&self, record: Record<'r>) -> Result<Pass> {
        let item = self.item(record, &record.name().to_upper_camel_case());
        let anchor = match record.get("anchor") {
            Some(anchor) if !record.string("anchor").is_empty() => {
                if record.is_a("InterfacePass") {
                    PassAnchor::Interface(leak_text(cpp::split_path(record.string("anchor")).1))
                } else {
                    PassAnchor::Op(self.classes.op_name(anchor, record)?)
                }
            }
            _ => PassAnchor::Any,
        };

        let (mut keys, mut members) = (Distinct::new("option"), Distinct::new("field"));
        let (mut decls, mut options) = (Vec::new(), Vec::new());
        for declared in record.records("options") {
            let (decl, option) = option(declared)?;
            keys.add(decl.argument, declared)?;
            members.add(&option.rust_name, declared)?;
            decls.push(decl);
            options.push(option);
        }

        let statistics = record.records("statistics");
        let aliases = record.values("aliases").into_iter();
        let name_of = |dialect: Record| leak_text(dialect.string("name"));
        let set = leak_text(record.string("set"));
        let body = if record.is_a("GreedyPass") {
            PassBody::Greedy(set)
        } else if record.is_a("ConversionPass") {
            PassBody::Conversion(
                set,
                leak_all(record.records("illegalDialects").into_iter().map(name_of)),
            )
        } else {
            PassBody::Code
        };
        let decl = leak(PassDecl {
            body,
            name: leak_text(record.name()),
            argument: leak_text(record.string("argument")),
            aliases: leak_all(aliases.filter_map(Value::as_str).map(leak_text)),
            summary: leak_text(&item.summary),
            anchor,
            lowers: record.record("lowers").map(name_of),
            produces: leak_all(record.records("produces").into_iter().map(name_of)),
            options: leak_all(decls),
            statistics: leak_all(statistics.iter().map(|statistic| {
                let description = statistic.prose("description");
                (leak_text(statistic.string("name")), leak_text(description))
            })),
        });
        let rust_name = |statistic: &Record| statistic.string("cppName").to_snake_case();
        Ok(Pass {
            item,
            decl,
            options,
            statistics: statistics.iter().map(rust_name).collect(),
        })
    }
}

fn option(record: Record) -> Result<(OptionDecl, PassOption)> {
    let key = record.string("argument");
    check_key(record, key)?;
    let declared_type = record.string("type");
    let Some((rust_type, kind)) = cpp::scalar_type(declared_type) else {
        let message = format!(
            "the option '{key}' has the type '{declared_type}', which is not a bool, a number or a string"
        );
        let error = record.error_in("type", message);
        return Err(error.with_suggestion(declared_type, cpp::scalar_type_names()));
    };
    let is_list = record.is_a("ListOption");
    let default = match (record.string("defaultValue").trim(), kind) {
        _ if is_list => Ok(String::new()),
        (text, ParameterKind::String) => cpp::string(text)
            .and_then(|bytes| String::from_utf8(bytes).map_err(|error| error.to_string())),
        (text, kind) => super::constant::scalar(kind, text),
    };
    let default = default.map_err(|reason| {
        let message = format!("bad default for the option '{key}': {reason}");
        record.error_in("defaultValue", message)
    })?;
    let decl = OptionDecl {
        argument: leak_text(key),
        summary: leak_text(record.prose("description")),
        default: leak_text(default),
    };
    let rust_name = record.string("cppName").to_snake_case();
    Ok((
        decl,
        PassOption {
            rust_name,
            rust_type,
            is_list,
        },
    ))
}

/// Refuses a name that a pipeline could not spell.
fn check_key(record: Record, key: &str) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    if key.is_empty() || key.starts_with('-') || !key.chars().all(is_plain) {
        let message =
            format!("'{key}' cannot be written in a pipeline; use letters, digits and '-'");
        return Err(record.error(message));
    }
    Ok(())
}
