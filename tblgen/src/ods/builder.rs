//! The state that is shared while a model is built: items, hooks and look-ups.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use toy_decl::Hook;

use super::classes::Classes;
use super::{
    Fragment, FragmentKind, FragmentSource, Item, Model, Owner, Resolver, Text, cpp, leak_text,
};
use crate::library::library_file;
use crate::{Origin, Position, Record, Records, Result, SourceFile};

/// Where `toy-ir` keeps what it generates from the base library.
const LIBRARY_PATH: &str = "::toy_ir::interfaces";

pub(super) struct Builder<'r> {
    pub(super) records: &'r Records,
    pub(super) model: Model,
    pub(super) classes: Classes<'r>,
    /// The index in the model of each dialect, enum and interface.
    pub(super) indices: FxHashMap<Record<'r>, usize>,
    /// The index of each op's dialect, and its own index there.
    pub(super) ops: FxHashMap<Record<'r>, (usize, usize)>,
    resolver: Option<Resolver<'r>>,
    /// The names of the files whose records are the root's own.
    own_files: FxHashSet<&'r str>,
}

/// The declaration that is being built, to which new fragments belong.
#[derive(Clone)]
pub(super) struct Site {
    pub(super) owner: Owner,
    pub(super) own: bool,
    pub(super) position: Position,
}

impl Site {
    pub(super) fn new(owner: Owner, item: &Item) -> Self {
        Self {
            owner,
            own: item.own,
            position: item.position.clone(),
        }
    }
}

impl<'r> Builder<'r> {
    pub(super) fn new(records: &'r Records, resolver: Option<Resolver<'r>>) -> Result<Self> {
        let root_folder = records.files().next().and_then(folder);
        let is_own = |file: &&SourceFile| {
            file.origin() == Origin::Root
                || folder(file)
                    .zip(root_folder.as_ref())
                    .is_some_and(|(folder, root)| folder.starts_with(root))
        };
        let paths = records.files().filter_map(SourceFile::path);
        Ok(Self {
            records,
            model: Model {
                files: paths.map(Path::to_owned).collect(),
                ..Model::default()
            },
            classes: Classes::new(records)?,
            indices: FxHashMap::default(),
            ops: FxHashMap::default(),
            resolver,
            own_files: records
                .files()
                .filter(is_own)
                .map(SourceFile::name)
                .collect(),
        })
    }

    /// Whether the descriptors are used as they are, rather than compiled.
    pub(super) fn is_loading(&self) -> bool {
        self.resolver.is_some()
    }

    /// The names and documentation of a record.
    pub(super) fn item(&self, record: Record<'r>, rust_name: &str) -> Item {
        let position = record.outermost_position();
        Item {
            record: record.name().to_owned(),
            rust_name: rust_name.to_owned(),
            rust_path: self.rust_path(record, position.file()).to_owned(),
            summary: record.string("summary").trim().to_owned(),
            description: record.prose("description"),
            own: self.own_files.contains(position.file().name()),
            position,
        }
    }

    /// A record's own `rustPath`, or its dialect's, or that of a dialect declared in its folder.
    fn rust_path(&self, record: Record<'r>, file: &SourceFile) -> &'r str {
        let dialect = record.record("opDialect").or(record.record("dialect"));
        let declared = dialect.unwrap_or(record).string("rustPath");
        if !declared.is_empty() || dialect.is_some() || record.is_a("Dialect") {
            return declared;
        }
        if file.path().is_none() && library_file(file.name()).is_some() {
            return LIBRARY_PATH;
        }
        let beside = |dialect: &&Record| {
            let position = dialect.position();
            let other = position.file();
            other.path().is_some() == file.path().is_some()
                && Path::new(other.name()).parent() == Path::new(file.name()).parent()
        };
        let dialect = self.classes.dialects().iter().find(beside);
        dialect.map_or("", |dialect| dialect.string("rustPath"))
    }

    /// Adds a fragment. `what` names it within its owner, as in "the folder".
    pub(super) fn hook(
        &mut self,
        site: &Site,
        kind: FragmentKind,
        source: FragmentSource,
        what: &str,
    ) -> Hook {
        let position = match &source {
            FragmentSource::Inline(code) => code.position.clone(),
            _ => site.position.clone(),
        };
        let source = match source {
            FragmentSource::Inline(code) if names_native(code.text.trim(), &kind) => {
                FragmentSource::Native(leak_text(code.text.trim()))
            }
            other => other,
        };
        let id = self.model.fragments.len() as u32;
        let mut fragment = Fragment {
            id,
            kind,
            source,
            owner: site.owner.clone(),
            own: site.own,
            position,
            description: format!("{what} of {}", site.owner),
            consequence: None,
            run: None,
        };
        let run = self.resolver.and_then(|resolve| resolve(&fragment));
        fragment.run = run;
        self.model.fragments.push(fragment);
        Hook { id, run }
    }

    /// Records C++ that no descriptor has a place for, so that a loader can say that it is lost.
    pub(super) fn ignore(&mut self, site: &Site, what: &str) {
        let description = format!("{what} of {}", site.owner);
        self.ignore_at(site, site.position.clone(), description);
    }

    /// The same, with a place and a whole description of its own.
    pub(super) fn ignore_at(&mut self, site: &Site, position: Position, description: String) {
        self.model.fragments.push(Fragment {
            id: self.model.fragments.len() as u32,
            kind: FragmentKind::Ignored,
            source: FragmentSource::Cpp(String::new()),
            owner: site.owner.clone(),
            own: site.own,
            position,
            description,
            consequence: None,
            run: None,
        });
    }

    /// The hook that a record asks for, with one of the bits `flags` or with the code in `field`.
    pub(super) fn declared_hook(
        &mut self,
        site: &Site,
        record: Record<'r>,
        (flags, field): (&[&str], &str),
        kind: FragmentKind,
        what: &str,
    ) -> Result<Option<Hook>> {
        let source = match (
            flags.iter().find(|flag| record.flag(flag)),
            record.code(field),
        ) {
            (Some(flag), Some(_)) => {
                let message = format!("{} sets both '{flag}' and '{field}'; keep one", site.owner);
                return Err(record.error(message));
            }
            (Some(_), None) => FragmentSource::Owner,
            (None, Some(code)) => FragmentSource::of(code),
            (None, None) => return Ok(None),
        };
        Ok(Some(self.hook(site, kind, source, what)))
    }
}

impl FragmentSource {
    /// Code from a `.td` file, which is Rust unless it is plainly C++.
    pub(super) fn of(code: Text) -> Self {
        if cpp::is_cpp(&code.text) {
            Self::Cpp(code.text)
        } else {
            Self::Inline(code)
        }
    }
}

/// Whether the code is only the absolute path of a function or, for syntax, of a constant.
pub(super) fn names_native(code: &str, kind: &FragmentKind) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let is_syntax = matches!(
        kind,
        FragmentKind::OpSyntax | FragmentKind::ParametricSyntax
    );
    let is_function = cpp::split_path(code).1.starts_with(char::is_lowercase);
    let path = code.strip_prefix("::");
    path.is_some_and(|path| path.split("::").all(is_word)) && (is_function || is_syntax)
}

/// Refuses a second record with the same name, where `what` says which name that is.
pub(super) struct Distinct<'r> {
    what: &'static str,
    seen: FxHashMap<String, Record<'r>>,
}

impl<'r> Distinct<'r> {
    pub(super) fn new(what: &'static str) -> Self {
        Self {
            what,
            seen: FxHashMap::default(),
        }
    }

    pub(super) fn add(&mut self, name: &str, record: Record<'r>) -> Result<()> {
        match self.seen.insert(name.to_owned(), record) {
            None => Ok(()),
            Some(first) => Err(record
                .error(format!("the {} '{name}' is declared twice", self.what))
                .with_note(first.position(), "it is first declared here")),
        }
    }
}

fn folder(file: &SourceFile) -> Option<PathBuf> {
    let mut path = file.path()?.canonicalize().ok()?;
    path.pop();
    Some(path)
}
