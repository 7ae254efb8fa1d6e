//! Dialects that are read from `.td` files as a tool runs, with no compiling.

mod natives;
mod warnings;

use std::path::{Path, PathBuf};

use toy_ir::decl::{DialectDecl, OpDecl, OpSyntax};
use toy_ir::text::directives;
use toy_ir::{Context, Dialect, OpFlag, OpKind};
use toy_tblgen::ods::{self, Model};
use toy_tblgen::{Error, Options};

pub use warnings::LoadWarning;

/// Reads `.td` files into a [`Context`], as `--load-dialect` does.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("Clock.td");
/// std::fs::write(&path, r#"
///     include "mlir/IR/OpBase.td"
///     def Clock_Dialect : Dialect { let name = "clock"; }
///     def Clock_TickOp : Op<Clock_Dialect, "tick">;
/// "#)?;
/// let mut context = toy_ir::Context::new();
/// let warnings = toy_driver::Loader::new().load(&mut context, &path)?;
/// assert!(warnings.is_empty() && context.op_kind("clock.tick").is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Loader {
    options: Options,
}

impl Loader {
    /// A loader whose files can include the base library.
    pub fn new() -> Self {
        let options = Options::new().with_embedded(toy_tblgen::LIBRARY);
        Self { options }
    }

    /// Adds folders in which to look for included files.
    pub fn include_dirs(self, folders: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        let options = self.options.with_include_dirs(folders);
        Self { options }
    }

    /// Lets files include those of a crate, given the `TD_FILES` that its `export_td!` defines.
    pub fn td_files(self, files: &'static [(&'static str, &'static str)]) -> Self {
        let options = self.options.with_exported(files);
        Self { options }
    }

    /// How includes are found.
    #[doc(hidden)]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Registers whatever the file declares and `context` does not know yet, and returns a warning
    /// for each part that will have no effect.
    ///
    /// # Errors
    ///
    /// The first mistake in the file. Nothing is registered then.
    pub fn load(&self, context: &mut Context, path: &Path) -> Result<Vec<LoadWarning>, Error> {
        let resolve = |fragment: &_| natives::resolve(context, fragment);
        let model = Model::load(path, &self.options, Some(&resolve))?;
        let mut before = context.clone();
        for dialect in &model.dialects {
            before.make_way_for(Dialect::new(dialect.decl));
        }
        for op in model.dialects.iter().flat_map(|dialect| &dialect.ops) {
            if is_free(&before, op) {
                check_directives(&model, op.decl)?;
            }
        }
        context.clone_from(&before);
        for dialect in &model.dialects {
            context.register(unregistered_parts(context, dialect));
        }
        context.register(leak(model.extension()));
        Ok(warnings::find(&model, &before, context))
    }
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

/// Refuses the first shared directive in the format of `op` that has the wrong arguments.
fn check_directives(model: &Model, op: &OpDecl) -> Result<(), Error> {
    let OpSyntax::Format(format) = op.syntax else {
        return Ok(());
    };
    format.directives.iter().try_for_each(|usage| {
        let Some(expected) = directives::misused(op, usage) else {
            return Ok(());
        };
        Err(Error::new(
            model.fragments[usage.hook.id as usize].position.clone(),
            format!(
                "'custom<{}>' in the format of '{}' takes {expected}",
                usage.name, op.name
            ),
        ))
    })
}

/// The dialect, without the ops and patterns that came with an earlier copy of it.
fn unregistered_parts(context: &Context, dialect: &ods::Dialect) -> Dialect {
    let is_new = !context.has_dialect(dialect.decl.name);
    let ops = dialect.ops.iter().filter(|op| is_free(context, op));
    let patterns = dialect
        .patterns
        .iter()
        .filter(|pattern| is_new || pattern.item.own);
    leak(DialectDecl {
        ops: Vec::from_iter(ops.map(|op| op.decl)).leak(),
        patterns: Vec::from_iter(patterns.map(|pattern| pattern.decl)).leak(),
        ..*dialect.decl
    })
}

/// Whether the op's name is not taken, or taken by an op that gives way to this one.
fn is_free(context: &Context, op: &ods::Op) -> bool {
    let gives_way =
        |known: OpKind| known.has(OpFlag::Overridable) && !op.decl.flags.has(OpFlag::Overridable);
    context.op_kind(op.decl.name).is_none_or(gives_way)
}

fn leak(decl: DialectDecl) -> Dialect {
    Dialect::new(Box::leak(Box::new(decl)))
}
