//! Dialects that are read from `.td` files as a tool starts, with no compiling.

use std::any::Any;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use toy_ir::decl::DialectDecl;
use toy_ir::text::{FUNCTION_SYNTAX, directives};
use toy_ir::{Context, Dialect, interfaces, signatures::VerifyFn};
use toy_tblgen::ods::{self, Fragment, FragmentKind, FragmentSource, Model, Owner};
use toy_tblgen::{Error, Options, Position, Result};

use super::{Failure, Outcome, to_stderr};

type Code = &'static (dyn Any + Send + Sync);

/// The compiled code that a loaded file can ask for, by the Rust that it would be compiled from.
const KNOWN_CODE: &[(&str, Code)] = &[
    (
        "toy_ir::interfaces::verify_cast(ir,*op)",
        &(interfaces::verify_cast as VerifyFn),
    ),
    (
        "toy_ir::interfaces::verify_function(ir,*op)",
        &(interfaces::verify_function as VerifyFn),
    ),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Dialects")]
pub(crate) struct DialectFlags {
    /// Add the dialects and patterns that a .td file declares
    #[arg(long, value_name = "FILE")]
    load_dialect: Vec<PathBuf>,
    /// Search DIR for the files that a loaded one includes
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
}

impl DialectFlags {
    /// The flags, as they would be given again.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let files = self
            .load_dialect
            .iter()
            .map(|path| format!("--load-dialect={}", path.display()));
        files.chain(
            self.include_dirs
                .iter()
                .map(|path| format!("-I{}", path.display())),
        )
    }

    /// Loads each file, and shows its mistake or its warnings.
    pub(crate) fn load(&self, context: &mut Context) -> Outcome {
        self.try_load(context).map_err(|error| {
            to_stderr(&format!("{error}\n"));
            Failure
        })
    }

    /// How the includes of a `.td` file are found.
    #[cfg(feature = "lsp")]
    pub(crate) fn include_options(&self) -> Options {
        include_options(&self.include_dirs)
    }

    /// Loads each file up to the first mistake, and shows the warnings.
    pub(crate) fn try_load(&self, context: &mut Context) -> Result<()> {
        for path in &self.load_dialect {
            for Warning { position, message } in load_dialect(context, path, &self.include_dirs)? {
                to_stderr(&format!("{position}: warning: {message}\n"));
            }
        }
        Ok(())
    }
}

/// Something in a loaded file that will have no effect.
pub(crate) struct Warning {
    pub(crate) position: Position,
    pub(crate) message: String,
}

/// How the tools find includes: the base library, then the disk, then the project's dialects.
pub(crate) fn include_options(include_dirs: &[PathBuf]) -> Options {
    Options::new()
        .with_embedded(toy_tblgen::LIBRARY)
        .with_include_dirs(include_dirs)
        .with_fallback(toy_opdefs::TD_FILES)
}

/// Registers whatever the file at `path` declares and `context` does not know yet.
pub(crate) fn load_dialect(
    context: &mut Context,
    path: &Path,
    include_dirs: &[PathBuf],
) -> Result<Vec<Warning>> {
    let model = Model::load(path, &include_options(include_dirs), Some(&resolve))?;
    let mut warnings: Vec<_> = model
        .fragments
        .iter()
        .filter_map(|fragment| cannot_run(context, &model, fragment))
        .collect();
    warnings.extend(
        model
            .dialects
            .iter()
            .flat_map(|dialect| redeclared(context, dialect)),
    );
    let mut seen = HashSet::new();
    warnings.retain(|warning| seen.insert((warning.position.to_string(), warning.message.clone())));

    if model.dialects.is_empty() {
        return Err(Error::unlocated(format!(
            "'{}' declares no dialect",
            path.display()
        )));
    }
    for op in model.dialects.iter().flat_map(|dialect| &dialect.ops) {
        if context.op_kind(op.decl.name).is_none() {
            super::directives::check(&model, op.decl)?;
        }
    }
    for dialect in &model.dialects {
        context.register(news(context, dialect));
    }
    // Patterns on other files' ops are kept by an extension of the dialect that is always there.
    context.register(leak(DialectDecl {
        ops: &[],
        types: &[],
        attrs: &[],
        patterns: Vec::from_iter(model.patterns.iter().map(|pattern| pattern.decl)).leak(),
        ..*toy_ir::builtin::dialect().decl()
    }));
    Ok(warnings)
}

/// The dialect, without the patterns that came with an earlier copy of it.
fn news(context: &Context, dialect: &ods::Dialect) -> Dialect {
    let is_new = !context.has_dialect(dialect.decl.name);
    let ops = dialect
        .decl
        .ops
        .iter()
        .filter(|op| context.op_kind(op.name).is_none());
    let patterns = dialect
        .patterns
        .iter()
        .filter(|pattern| is_new || pattern.item.own);
    leak(DialectDecl {
        ops: Vec::from_iter(ops.copied()).leak(),
        patterns: Vec::from_iter(patterns.map(|pattern| pattern.decl)).leak(),
        ..*dialect.decl
    })
}

fn leak(decl: DialectDecl) -> Dialect {
    Dialect::new(Box::leak(Box::new(decl)))
}

fn resolve(fragment: &Fragment) -> Option<Code> {
    let rust: String = match &fragment.source {
        FragmentSource::Inline(code) => code.text.split_whitespace().collect(),
        FragmentSource::Path(path) => path.clone(),
        FragmentSource::Owner | FragmentSource::Cpp(_) => return None,
    };
    let rust = rust.trim_start_matches("::");
    match (&fragment.kind, &fragment.owner) {
        (FragmentKind::Directive, Owner::Op(_)) => directives::named(rust).map(|code| code as Code),
        (FragmentKind::Directive, _) => {
            directives::parameters::named(rust).map(|code| code as Code)
        }
        (FragmentKind::OpSyntax, _) if rust == "toy_ir::text::FUNCTION_SYNTAX" => {
            Some(&FUNCTION_SYNTAX)
        }
        (FragmentKind::Verify | FragmentKind::VerifyRegions, _) => KNOWN_CODE
            .iter()
            .find(|known| known.0 == rust)
            .map(|known| known.1),
        _ => None,
    }
}

/// Whether `context` already has the declaration, and so will not use the loaded one.
fn is_known(context: &Context, owner: &Owner) -> bool {
    match *owner {
        Owner::Op(name) => context.op_kind(name).is_some(),
        Owner::Type(name) => context.type_decl(name).is_some(),
        Owner::Attr(name) => context.attr_decl(name).is_some(),
        Owner::Dialect(name) => context.has_dialect(name),
        Owner::Pattern(_) => false,
    }
}

fn cannot_run(context: &Context, model: &Model, fragment: &Fragment) -> Option<Warning> {
    let is_foreign_pattern = matches!(fragment.owner, Owner::Pattern(_)) && !fragment.own;
    if fragment.resolved || is_foreign_pattern || is_known(context, &fragment.owner) {
        return None;
    }
    let consequence = match fragment.kind {
        FragmentKind::InterfaceMethods(index) if model.interfaces[index].methods.is_empty() => {
            return None;
        }
        _ if matches!(fragment.owner, Owner::Pattern(_)) => "the pattern is not applied",
        FragmentKind::InterfaceMethods(_) => "only the interface's defaults are used",
        FragmentKind::OpSyntax | FragmentKind::Directive
            if matches!(fragment.owner, Owner::Op(_)) =>
        {
            "the op has only the generic form"
        }
        FragmentKind::ParametricSyntax | FragmentKind::Directive => "its parameters cannot be read",
        FragmentKind::Infer | FragmentKind::TypeTransform => {
            "the types are neither inferred nor checked"
        }
        _ => "it is skipped",
    };
    Some(Warning {
        position: fragment.position.clone(),
        message: format!(
            "{} cannot run in a loaded dialect; {consequence}",
            fragment.description
        ),
    })
}

/// Warns of the file's own ops, types and attributes whose names are taken.
fn redeclared(context: &Context, dialect: &ods::Dialect) -> impl Iterator<Item = Warning> {
    let ops = dialect
        .ops
        .iter()
        .map(|op| (Owner::Op(op.decl.name), &op.item));
    let types = dialect
        .types
        .iter()
        .map(|ty| (Owner::Type(ty.decl.name), &ty.item));
    let attrs = dialect
        .attrs
        .iter()
        .map(|attr| (Owner::Attr(attr.decl.name), &attr.item));
    let taken = ops
        .chain(types)
        .chain(attrs)
        .filter(|(owner, item)| item.own && is_known(context, owner));
    taken.map(|(owner, item)| Warning {
        position: item.position.clone(),
        message: format!("{owner} is already registered; this declaration is not used"),
    })
}
