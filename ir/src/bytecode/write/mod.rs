//! Writing a file. The ops are encoded first, and everything is numbered as they meet it.

mod buffer;
mod entries;
mod ops;
mod properties;
mod resources;

use std::io::{self, Write};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::format::{MAGIC, section, version};
use crate::{Child, Diagnostic, Ir, Op, OpFlag, OpKind, Resource, Result, Type};
use buffer::Buffer;

const PRODUCER: &str = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), "\0");
/// The number of the dialect `builtin`. An entry that is text may be listed under any dialect.
const BUILTIN: usize = 0;

/// An op as a file of bytecode, in the version that MLIR 22 writes. Large constants stay in the
/// context until they are written.
pub struct Bytecode<'a>(Buffer<'a>);

impl<'a> Bytecode<'a> {
    /// Encodes `op`, which is usually a module, with all that is in it.
    ///
    /// # Errors
    ///
    /// If `op` has operands or results or uses values from outside, if a required property is absent or
    /// only C++ knows its encoding, or if something is past a limit of the reader.
    pub fn new(ir: &'a Ir, op: Op) -> Result<Self> {
        let error = |message: String| Diagnostic::error(op.location(ir), message).within(ir);
        let mut tables = Tables::default();
        let ops = ops::encode(ir, op, &mut tables)?;
        let (entries, entry_sizes) = entries::encode(ir, &mut tables).map_err(error)?;
        let (resources, resource_sizes) = resources::encode(ir, &mut tables).map_err(error)?;

        let mut file = Buffer::default();
        file.bytes(MAGIC);
        file.number(version::LATEST);
        file.bytes(PRODUCER.as_bytes());
        file.section(section::DIALECTS, tables.op_names());
        file.section(section::ENTRY_SIZES, entry_sizes);
        file.section(section::ENTRIES, entries);
        file.section(section::OPS, ops);
        file.section(section::RESOURCE_SIZES, resource_sizes);
        file.section(section::RESOURCES, resources);
        file.section(section::STRINGS, tables.strings());
        file.section(section::PROPERTIES, tables.properties());
        Ok(Self(file))
    }

    /// Writes the file.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.0.pieces().try_for_each(|piece| out.write_all(piece))
    }
}

type Table<T> = IndexSet<T, FxBuildHasher>;

/// All that is referred to by number.
#[derive(Default)]
struct Tables<'a> {
    strings: Table<&'a [u8]>,
    kinds: Table<OpKind>,
    /// Attributes and locations.
    attrs: Table<Child>,
    types: Table<Type>,
    properties: Table<Vec<u8>>,
    resources: Table<&'a Resource>,
}

impl<'a> Tables<'a> {
    fn string(&mut self, string: &'a [u8]) -> usize {
        self.strings.insert_full(string).0
    }

    #[inline]
    fn ty(&mut self, ty: Type) -> usize {
        self.types.insert_full(ty).0
    }

    /// The number of an attribute or a location.
    #[inline]
    fn attr(&mut self, attr: impl Into<Child>) -> usize {
        self.attrs.insert_full(attr.into()).0
    }

    /// The dialects, and then each op name as a group of its own.
    fn op_names(&mut self) -> Buffer<'a> {
        let (mut dialects, mut names) = (Table::from_iter(["builtin"]), Buffer::default());
        names.count(self.kinds.len());
        for kind in std::mem::take(&mut self.kinds) {
            // A name with nothing after its dot, or with no dot, is read as its dialect's.
            let halves = kind
                .name()
                .split_once('.')
                .filter(|(_, rest)| !rest.is_empty());
            let (dialect, mnemonic) = halves.unwrap_or((kind.name(), ""));
            names.count(dialects.insert_full(dialect).0);
            names.count(1);
            names.flagged(
                self.string(mnemonic.as_bytes()),
                !kind.has(OpFlag::Unregistered),
            );
        }
        let mut section = Buffer::default();
        section.count(dialects.len());
        for dialect in dialects {
            section.flagged(self.string(dialect.as_bytes()), false);
        }
        section.append(names);
        section
    }

    fn strings(&self) -> Buffer<'a> {
        let mut section = Buffer::default();
        section.list(self.strings.iter().rev().map(|string| string.len() + 1));
        for &string in &self.strings {
            section.bytes(string);
            section.byte(0);
        }
        section
    }

    fn properties(self) -> Buffer<'a> {
        let mut section = Buffer::default();
        section.count(self.properties.len());
        self.properties
            .into_iter()
            .for_each(|encoded| section.sized(encoded));
        section
    }
}
