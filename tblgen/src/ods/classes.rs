//! Ops, types and attributes by their class names, which is how ODS text refers to them.

use heck::ToSnakeCase;
use rustc_hash::{FxHashMap, FxHashSet};

use super::foreign::{is_cpp_interface, is_for_cpp};
use super::interfaces::all_traits;
use super::{Carrier, cpp, leak_text};
use crate::{Record, Records, Result, Value};

/// An op, or a dialect's type or attribute.
#[derive(Clone, Copy)]
pub(super) struct Class<'r> {
    pub(super) record: Record<'r>,
    pub(super) dialect: Record<'r>,
    pub(super) carrier: Carrier,
    /// The name of its Rust type, such as `AddIOp`.
    pub(super) name: &'r str,
    /// Its name in MLIR text, such as `arith.addi`.
    pub(super) full_name: &'static str,
    /// The last `FormatOf` record for it.
    pub(super) attached: Option<Record<'r>>,
}

impl<'r> Class<'r> {
    /// The record whose `parameters` count.
    pub(super) fn parameter_source(&self) -> Record<'r> {
        let gives_them = |it: &Record| {
            let parameters = it.get("parameters").and_then(Value::as_dag);
            parameters.is_some_and(|dag| dag.arguments().next().is_some())
        };
        self.attached.filter(gives_them).unwrap_or(self.record)
    }

    /// The names of a type's or an attribute's parameters.
    pub(super) fn parameters(&self) -> Vec<&str> {
        let dag = self
            .parameter_source()
            .get("parameters")
            .and_then(Value::as_dag);
        let arguments = dag.into_iter().flat_map(|dag| dag.arguments());
        arguments
            .map(|argument| argument.name().unwrap_or_default())
            .collect()
    }
}

pub(super) struct Classes<'r> {
    dialects: Vec<Record<'r>>,
    all: Vec<Class<'r>>,
    by_name: FxHashMap<&'r str, Vec<usize>>,
    by_record: FxHashMap<Record<'r>, usize>,
    traits: FxHashSet<&'r str>,
    cpp_interfaces: FxHashSet<&'r str>,
}

impl<'r> Classes<'r> {
    pub(super) fn new(records: &'r Records) -> Result<Self> {
        let mut all = Vec::new();
        let formats = records.defs_of("FormatOf");
        let formats: FxHashMap<_, _> = formats
            .filter_map(|it| Some((it.record("target")?.name(), it)))
            .collect();
        for record in records.defs_of("Op") {
            let dialect = record.required("opDialect")?;
            let full_name = format!("{}.{}", dialect.string("name"), record.string("opName"));
            all.push(Class {
                record,
                dialect,
                carrier: Carrier::Op,
                name: op_class_name(record.name()),
                full_name: leak_text(full_name),
                attached: formats.get(record.name()).copied(),
            });
        }
        let is_kept = |class: &&Class| !is_overridable(class.record);
        let kept: FxHashSet<_> = all
            .iter()
            .filter(is_kept)
            .map(|class| class.full_name)
            .collect();
        all.retain(|class| !is_overridable(class.record) || !kept.contains(class.full_name));
        for (class, carrier) in [("TypeDef", Carrier::Type), ("AttrDef", Carrier::Attr)] {
            for record in records.defs_of(class) {
                let (dialect, mnemonic) = (record.required("dialect")?, record.string("mnemonic"));
                if mnemonic.is_empty() && is_for_cpp(dialect) {
                    continue;
                }
                all.push(Class {
                    record,
                    dialect,
                    carrier,
                    name: record.string("cppClassName"),
                    full_name: leak_text(format!("{}.{mnemonic}", dialect.string("name"))),
                    attached: formats.get(record.name()).copied(),
                });
            }
        }
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (index, class) in all.iter().enumerate() {
            by_name.entry(class.name).or_default().push(index);
        }
        Ok(Self {
            dialects: records.defs_of("Dialect").collect(),
            by_record: all.iter().map(|class| class.record).zip(0..).collect(),
            traits: records
                .defs_of("NativeTrait")
                .map(|it| it.string("trait"))
                .collect(),
            cpp_interfaces: (records
                .defs_of("Interface")
                .filter(|&it| is_cpp_interface(it)))
            .map(|it| it.string("trait"))
            .collect(),
            by_name,
            all,
        })
    }

    pub(super) fn dialects(&self) -> &[Record<'r>] {
        &self.dialects
    }

    /// Whether a trait or an interface with this name is declared.
    pub(super) fn has_trait(&self, name: &str) -> bool {
        self.traits.contains(name)
    }

    /// Whether C++ may attach the interface with this name to what does not list it.
    pub(super) fn is_cpp_interface(&self, name: &str) -> bool {
        self.cpp_interfaces.contains(name)
    }

    pub(super) fn all(&self, carrier: Carrier) -> Vec<Class<'r>> {
        let classes = self.all.iter().copied();
        classes.filter(|class| class.carrier == carrier).collect()
    }

    pub(super) fn of(&self, record: Record<'r>) -> Option<Class<'r>> {
        Some(self.all[*self.by_record.get(&record)?])
    }

    /// The class that `Name` or `namespace::Name` means, preferring one of the dialect `near`.
    pub(super) fn find(&self, path: &str, near: Option<Record<'r>>) -> Option<Class<'r>> {
        let (namespace, name) = cpp::split_path(path);
        let named = self.by_name.get(name)?.iter().map(|&index| self.all[index]);
        named
            .filter(|class| {
                namespace.is_empty()
                    || namespace == class.dialect.string("name")
                    || namespace == cpp::split_path(class.dialect.string("cppNamespace")).1
            })
            .min_by_key(|class| Some(class.dialect) != near)
    }

    /// The full name of the op that `user` mentions in `mention`. The op need not be declared here
    /// if it is given in full or with its namespace.
    pub(super) fn op_name(&self, mention: Value<'r>, user: Record<'r>) -> Result<&'static str> {
        self.op_name_in(mention.as_str().unwrap_or_default(), mention, user)
    }

    /// The same for `text`, which is part of `mention`.
    pub(super) fn op_name_in(
        &self,
        text: &str,
        mention: Value<'r>,
        user: Record<'r>,
    ) -> Result<&'static str> {
        let text = text.trim();
        if text.contains('.') {
            return Ok(leak_text(text));
        }
        let class = self.find(text, user.record("opDialect"));
        if let Some(class) = class.filter(|class| class.carrier == Carrier::Op) {
            return Ok(class.full_name);
        }
        let (namespace, name) = cpp::split_path(text);
        match (namespace, name.strip_suffix("Op")) {
            ("" | "mlir", Some("Module")) => Ok("builtin.module"),
            ("" | "mlir", _) | (_, None) => {
                let ops = self.all(Carrier::Op);
                let message = format!("no op has the class name '{text}'");
                let error = user.error_about(mention, message);
                Err(error.with_suggestion(name, ops.iter().map(|op| op.name)))
            }
            (_, Some(stem)) => {
                let stem = stem.strip_prefix(namespace).unwrap_or(stem);
                let dialect = namespace.to_lowercase();
                Ok(leak_text(format!("{dialect}.{}", stem.to_snake_case())))
            }
        }
    }
}

/// Whether the op gives way to another of its name.
pub(super) fn is_overridable(op: Record) -> bool {
    all_traits(op)
        .iter()
        .any(|it| it.string("trait") == "Overridable")
}

/// As in MLIR, a record's name up to its first underscore is the dialect's prefix.
fn op_class_name(record: &str) -> &str {
    match record.split_once('_') {
        Some((prefix, name)) if !prefix.is_empty() && !name.is_empty() => name,
        _ => record,
    }
}
