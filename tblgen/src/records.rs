//! The evaluated records, as other crates see them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::store::{FieldData, Layer, RecordData, RecordId, Store};
use crate::{Error, Note, Options, Origin, Position, Result, SourceFile, Value};

/// All classes and defs of a TableGen file and of the files that it includes.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) dumps: Vec<Note>,
}

impl Records {
    /// Reads and evaluates the file at `path`.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = path.as_ref();
        let bytes = crate::syntax::read(path, options).map_err(Error::unlocated)?;
        crate::eval::evaluate(
            path.display().to_string(),
            Some(path.to_owned()),
            &bytes,
            options,
        )
    }

    /// Evaluates `text`, which diagnostics call `name`.
    pub fn load_text(name: &str, text: impl AsRef<[u8]>, options: &Options) -> Result<Self> {
        crate::eval::evaluate(name.to_owned(), None, text.as_ref(), options)
    }

    /// Every def, anonymous ones included, in the order of declaration.
    pub fn defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.all().filter(|record| !record.data().is_class)
    }

    /// Every class, in the order of declaration.
    pub fn classes(&self) -> impl Iterator<Item = Record<'_>> {
        self.all().filter(|record| record.data().is_class)
    }

    /// The def called `name`.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        let id = self
            .store
            .defs
            .get(self.store.names.find(name)?, Layer::User)?;
        Some(Record::new(&self.store, *id))
    }

    /// The class called `name`.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        let id = self
            .store
            .classes
            .get(self.store.names.find(name)?, Layer::User)?;
        Some(Record::new(&self.store, *id))
    }

    /// The defs that inherit from `class`, in the order of declaration; none if it is unknown. As in
    /// [`Record::is_a`], the base library's class of that name comes first.
    pub fn defs_of<'a>(&'a self, class: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let class = library_class(&self.store, class);
        self.defs()
            .filter(move |def| class.is_some_and(|class| self.store.inherits(def.id, class)))
    }

    /// The files that were read, each once, starting with the root.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.store.sources.files.iter().map(|file| &**file)
    }

    /// What the `dump` statements said.
    pub fn dumps(&self) -> &[Note] {
        &self.dumps
    }

    fn all(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.store.records.len() as u32).map(|id| Record::new(&self.store, RecordId(id)))
    }
}

fn library_class(store: &Store, name: &str) -> Option<RecordId> {
    let class = store.classes.get(store.names.find(name)?, Layer::Library);
    class.copied()
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.defs()).finish()
    }
}

/// A def or a class. Two records are equal when they are the same record.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) store: &'a Store,
    pub(crate) id: RecordId,
}

impl<'a> Record<'a> {
    pub(crate) fn new(store: &'a Store, id: RecordId) -> Self {
        Self { store, id }
    }

    pub(crate) fn data(self) -> &'a RecordData {
        self.store.record(self.id)
    }

    /// The record's name, which is `anonymous_N` if it was given none.
    pub fn name(self) -> &'a str {
        self.store.record_name(self.id)
    }

    /// Whether it is a `def` without a name, or a `Class<...>` used as a value.
    pub fn is_anonymous(self) -> bool {
        self.data().anonymous
    }

    /// What a message calls it: its name or, if it has none, its class, as in `Variadic<...>`.
    pub(crate) fn describe(self) -> String {
        self.store.describe_record(self.id)
    }

    /// Whether it inherits from the class called `class`, directly or not. If a file has declared a
    /// class of its own under a name of the base library's, this means the library's.
    pub fn is_a(self, class: &str) -> bool {
        library_class(self.store, class).is_some_and(|class| self.store.inherits(self.id, class))
    }

    /// All superclasses, each once and after its own superclasses.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> {
        let distinct: IndexSet<_, FxBuildHasher> =
            self.data().body.ancestors.iter().copied().collect();
        distinct
            .into_iter()
            .map(move |id| Self::new(self.store, id))
    }

    /// The superclasses that the declaration names.
    pub fn direct_superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> {
        self.data()
            .body
            .parents
            .iter()
            .map(move |&id| Self::new(self.store, id))
    }

    /// The fields, inherited ones first.
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        self.data().body.fields.iter().map(move |data| Field {
            store: self.store,
            data,
        })
    }

    /// The field called `name`.
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let data = self.data().body.field(self.store.names.find(name)?)?;
        Some(Field {
            store: self.store,
            data,
        })
    }

    /// The value of the field called `name`, unless there is no such field or it is `?`.
    pub fn get(self, name: &str) -> Option<Value<'a>> {
        self.field(name)
            .map(Field::value)
            .filter(|value| !value.is_unset())
    }

    /// Where it is declared. For a `Class<...>` value, that is its first use.
    pub fn position(self) -> Position {
        self.store.sources.position(self.data().locs[0])
    }

    /// Where it is declared, or the outermost `defm` that made it.
    pub(crate) fn outermost_position(self) -> Position {
        let locs = &self.data().locs;
        self.store.sources.position(locs[locs.len() - 1])
    }

    /// The kind of file that declares it, or that holds the outermost `defm` that made it.
    pub fn origin(self) -> Origin {
        self.outermost_position().file().origin()
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.store, other.store)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A field of a [`Record`].
#[derive(Clone, Copy)]
pub struct Field<'a> {
    store: &'a Store,
    data: &'a FieldData,
}

impl<'a> Field<'a> {
    /// The field's name.
    pub fn name(self) -> &'a str {
        self.store.names.text(self.data.name)
    }

    /// The field's value.
    pub fn value(self) -> Value<'a> {
        Value::new(self.store, &self.data.value)
    }

    /// The last `let` of the field, or else its declaration. Either may be in a superclass.
    pub fn position(self) -> Position {
        self.store.sources.position(self.data.loc)
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name(), self.value())
    }
}
