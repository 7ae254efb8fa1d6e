//! Reading a file: its header, its sections, and the tables of names.
//!
//! The file is not trusted. Each count is checked against the bytes that are left, and each type and
//! attribute against the rules that the parser of text applies.

mod builtin;
mod cursor;
mod entries;
mod ops;
mod properties;
mod resources;
mod strings;

use super::format::{MAGIC, section, version};
use crate::{
    Attr, Block, Context, Diagnostic, Ir, Location, Missing, MissingKind, OpKind, Result, Source,
};
use cursor::{Cursor, Read, refusal};
use entries::Entries;
use strings::Strings;

/// An entry of the table of op names.
#[derive(Clone, Copy)]
struct OpName {
    kind: OpKind,
    /// Whether the writer knew the op's declaration, and encoded its properties by that.
    was_registered: bool,
}

/// Reads the file's ops onto the end of `block`.
pub(crate) fn read(ir: &mut Ir, source: &Source, block: Block) -> Result {
    let context = ir.context().clone();
    read_file(ir, &context, source.bytes(), block).map_err(|error| {
        let file = Attr::string(&context, source.name());
        let located = Diagnostic::error(Location::file(file, 0, 0), error.message());
        error
            .missing()
            .cloned()
            .into_iter()
            .fold(located, Diagnostic::with_missing)
    })
}

fn read_file(ir: &mut Ir, context: &Context, bytes: &[u8], block: Block) -> Read {
    let mut file = Cursor::new(bytes);
    file.part(MAGIC.len() as u64)?;
    let version = file.number()?;
    if version > version::LATEST {
        return Err(refusal(format_args!(
            "bytecode version {version} is newer than the current version {}",
            version::LATEST
        )));
    }
    let _producer = file.terminated()?;

    let mut sections = [None; section::COUNT as usize];
    while !file.is_empty() {
        let (id, contents) = file.section()?;
        let slot = &mut sections[contents.index(id.into(), section::COUNT.into(), "section")?];
        if slot.replace(contents).is_some() {
            return Err(contents.damage(format_args!("section {id} comes twice")));
        }
    }
    let optional = |id: u8| sections[usize::from(id)];
    let required =
        |id: u8| optional(id).ok_or_else(|| file.damage(format_args!("section {id} is missing")));

    let strings = Strings::new(required(section::STRINGS)?, bytes.len())?;
    let mut names = required(section::DIALECTS)?;
    let dialects = dialects(&mut names, &strings, version)?;
    let op_names = op_names(context, names, &strings, &dialects, version)?;
    let resources = match optional(section::RESOURCE_SIZES).or(optional(section::RESOURCES)) {
        Some(_) => {
            let (sizes, data) = (
                required(section::RESOURCE_SIZES)?,
                required(section::RESOURCES)?,
            );
            resources::read(sizes, data, &strings, &dialects)?
        }
        None => Default::default(),
    };
    let mut entries = Entries::new(context, &strings, resources.builtin, bytes.len());
    entries.locate(
        required(section::ENTRY_SIZES)?,
        required(section::ENTRIES)?,
        &dialects,
    )?;
    let properties = if version >= version::PROPERTIES {
        required(section::PROPERTIES)?
    } else {
        Cursor::default()
    };
    let properties = properties::Properties::new(properties, version)?;
    let ops = required(section::OPS)?;
    ops::OpReader::new(ir, entries, properties, &op_names, version).read(ops, block)?;
    ir.external_resources.extend(resources.external);
    Ok(())
}

fn dialects<'a>(section: &mut Cursor, strings: &Strings<'a>, version: u64) -> Read<Vec<&'a str>> {
    section.list(|section| {
        let (index, has_version) =
            section.flagged_if(version >= version::DIALECT_VERSIONS, false)?;
        let dialect = strings.name(section, index)?;
        if has_version {
            return Err(refusal(format_args!(
                "the dialect '{dialect}' has a version of its own, which only its C++ can read"
            )));
        }
        Ok(dialect)
    })
}

fn op_names(
    context: &Context,
    mut section: Cursor,
    strings: &Strings,
    dialects: &[&str],
    version: u64,
) -> Read<Vec<OpName>> {
    if version >= version::OPTIONAL_LOCATIONS {
        section.count()?;
    }
    let mut names = Vec::new();
    while !section.is_empty() {
        let dialect = *section.one_of(dialects, "dialect")?;
        for _ in 0..section.count()? {
            let (index, was_registered) =
                section.flagged_if(version >= version::PROPERTIES, false)?;
            strings.copy(dialect.len())?;
            let full_name = match strings.name(&section, index)? {
                "" => dialect.to_owned(),
                mnemonic => format!("{dialect}.{mnemonic}"),
            };
            if full_name.is_empty() || full_name.contains('\0') {
                return Err(section.damage("invalid operation name"));
            }
            let kind = context.op_kind(&full_name);
            let kind = kind.map_or_else(|| unregistered(context, &full_name), Ok)?;
            names.push(OpName {
                kind,
                was_registered,
            });
        }
    }
    Ok(names)
}

/// If the op's dialect is known, it is the verifier that refuses it.
fn unregistered(context: &Context, name: &str) -> Read<OpKind> {
    let dialect = name.split_once('.').map_or(name, |(dialect, _)| dialect);
    if context.allows_unregistered() || context.has_dialect(dialect) {
        return Ok(OpKind::unregistered(name));
    }
    Err(refusal(format_args!(
        "dialect '{dialect}' is unknown. If this is intended, please use \
         -allow-unregistered-dialect with the MLIR tool used, or load the dialect"
    ))
    .with_missing(Missing::new(MissingKind::Dialect, dialect)))
}
