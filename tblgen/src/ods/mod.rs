//! ODS: the meaning of MLIR's TableGen vocabulary, from records to checked descriptors.
//!
//! Descriptors are `'static`, so building a [`Model`] leaks them. A process builds few models.

mod assembly;
mod builder;
mod classes;
mod constant;
mod cpp;
mod dialect;
mod enums;
mod fields;
mod foreign;
mod format;
mod fragment;
mod interfaces;
mod logic;
mod model;
mod models;
mod op;
mod parameters;
mod parametric;
mod pass;
mod pattern;
mod predicate;
mod type_lowering;

use std::path::Path;

use toy_decl::{DialectDecl, LOWERING_SET};

pub use crate::Position;
pub use fragment::*;
pub use model::*;

use crate::library::library_file;
use crate::{LIBRARY, Options, Records, Result};
use builder::Builder;

impl Model {
    /// Reads and checks the file at `path`, with the base library in place of `options.embedded`.
    /// `path` may also be the include path of a file of that library.
    pub fn load(
        path: impl AsRef<Path>,
        options: &Options,
        resolver: Option<Resolver>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let options = options.clone().with_embedded(LIBRARY);
        let name = path.to_string_lossy();
        let records = match library_file(&name) {
            Some(text) => Records::load_text(&name, text, &options)?,
            None => Records::load(path, &options)?,
        };
        Self::build(&records, resolver)
    }

    /// Checks records that were evaluated with the base library. The resolver is asked once for
    /// each fragment; without one, no hook can run.
    pub fn build(records: &Records, resolver: Option<Resolver>) -> Result<Self> {
        let mut builder = Builder::new(records, resolver)?;
        builder.add_enums()?;
        builder.add_traits_and_interfaces()?;
        builder.add_dialects()?;
        builder.add_parametrics()?;
        builder.add_ops()?;
        builder.add_passes()?;
        builder.add_type_lowerings()?;
        builder.add_patterns()?;
        builder.finish_dialects();
        Ok(builder.model)
    }

    /// What the root file declares outside any dialect, as an extension of the one that is always there.
    pub fn extension(&self) -> DialectDecl {
        DialectDecl {
            patterns: leak_all(self.patterns.iter().map(|pattern| pattern.decl)),
            type_lowerings: leak_all(self.additions.type_lowerings.iter().copied()),
            passes: leak_all(self.additions.passes.iter().copied()),
            ..DialectDecl::named("builtin")
        }
    }

    /// Whether some of that has no effect unless it is registered.
    pub fn needs_extension(&self) -> bool {
        let Additions {
            type_lowerings,
            passes,
        } = &self.additions;
        type_lowerings.len() + passes.len() > 0
            || self
                .patterns
                .iter()
                .any(|it| it.decl.set.starts_with(LOWERING_SET))
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn leak_text(text: impl Into<String>) -> &'static str {
    text.into().leak()
}

fn leak_all<T>(values: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(values.into_iter().collect())
}
