//! What evaluation builds: names, types, terms and records.
//!
//! A record refers to another by its [`RecordId`], so records may form cycles; terms never do.

mod display;
mod names;
mod namespace;
mod term;
mod types;

use crate::source::{Loc, Origin, SourceMap};
pub(crate) use names::{Name, Names};
pub(crate) use namespace::{Layer, Namespace};
pub(crate) use term::{Argument, DagArgument, DagTerm, Kind, Operation, Site, Term, Text};
pub(crate) use types::Type;

/// A class or a def. Ids grow in the order of declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RecordId(pub u32);

/// A field, or a template parameter with its default.
#[derive(Clone)]
pub(crate) struct FieldData {
    pub name: Name,
    pub ty: Type,
    pub value: Term,
    /// The declaration, or the last `let`.
    pub loc: Loc,
    /// Declared with the keyword `field`, so it may stay unresolved.
    pub lenient: bool,
}

/// The superclasses and fields of a record, finished or not.
#[derive(Clone, Default)]
pub(crate) struct Body {
    /// The classes that the declaration names.
    pub parents: Vec<RecordId>,
    /// All superclasses, each after its own. One that is reached along several paths is repeated,
    /// because `llvm-tblgen` prints it so.
    pub ancestors: Vec<RecordId>,
    pub fields: Vec<FieldData>,
}

impl Body {
    pub(crate) fn field_index(&self, name: Name) -> Option<usize> {
        // The hottest loop of an unoptimized proc-macro, where iterator adapters are real calls.
        let mut rest = self.fields.as_slice();
        let mut index = 0;
        while let [field, tail @ ..] = rest {
            if field.name.0 == name.0 {
                return Some(index);
            }
            (rest, index) = (tail, index + 1);
        }
        None
    }

    pub(crate) fn field(&self, name: Name) -> Option<&FieldData> {
        Some(&self.fields[self.field_index(name)?])
    }
}

/// A class or a def.
pub(crate) struct RecordData {
    pub name: Name,
    pub is_class: bool,
    pub anonymous: bool,
    /// The declaration, then each `defm` that instantiated it, innermost first.
    pub locs: Vec<Loc>,
    /// A class's template parameters, named `Class:parameter`.
    pub parameters: Vec<FieldData>,
    pub body: Body,
}

/// Every record, with the names and files that they refer to.
#[derive(Default)]
pub(crate) struct Store {
    pub sources: SourceMap,
    pub names: Names,
    pub records: Vec<RecordData>,
    pub classes: Namespace<RecordId>,
    pub defs: Namespace<RecordId>,
}

impl Store {
    /// The layer of the text at `loc`.
    pub(crate) fn layer(&self, loc: Loc) -> Layer {
        let file = &self.sources.segment(loc).file;
        match file.origin() {
            Origin::Embedded if file.name().starts_with("mlir/") => Layer::Library,
            Origin::Embedded => Layer::Exported,
            Origin::Root | Origin::Included => Layer::User,
        }
    }

    pub(crate) fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }

    pub(crate) fn record_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.0 as usize]
    }

    pub(crate) fn record_name(&self, id: RecordId) -> &str {
        self.names.text(self.record(id).name)
    }

    /// What a message calls the record: its name or, if it has none, its class.
    pub(crate) fn describe_record(&self, id: RecordId) -> String {
        let record = self.record(id);
        match record.body.parents.first().filter(|_| record.anonymous) {
            Some(&class) => format!("{}<...>", self.record_name(class)),
            None => self.record_name(id).to_owned(),
        }
    }

    /// Whether `class` is a proper superclass of `record`.
    pub(crate) fn inherits(&self, record: RecordId, class: RecordId) -> bool {
        self.record(record).body.ancestors.contains(&class)
    }
}
