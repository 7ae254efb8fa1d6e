//! The tables of attributes and types. An entry is decoded when it is first used.

use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Read, refusal};
use super::strings::Strings;
use crate::bytecode::format::MAX_ENTRY_DEPTH;
use crate::text::Parser;
use crate::{Attr, AttrKind, Child, Context, Location, Resource, Source, Type};

/// A few entries that repeat each other can stand for more than any machine can print. So those that
/// stand for more than this many times the file may together stand for [`MAX_EXPANDED`] parts.
const FREE_EXPANSION: u64 = 16;
const MAX_EXPANDED: u64 = 1 << 28;

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Attrs,
    Types,
}

#[derive(Clone, Copy)]
enum Entry {
    /// The offset of its bytes among those of all entries, and their length.
    Unread(Form, usize, usize),
    BeingRead,
    /// Its value, and what each use adds to [`Entries::expanded`].
    Read(Child, u32),
}

#[derive(Clone, Copy)]
enum Form {
    Text,
    /// As the dialect with this number encodes it.
    Binary(u32),
}

pub(super) struct Entries<'a> {
    pub(super) context: &'a Context,
    pub(super) strings: &'a Strings<'a>,
    pub(super) resources: Vec<Resource>,
    /// The same, for entries that are text.
    resources_by_name: FxHashMap<String, Resource>,
    dialects: &'a [&'a str],
    data: Cursor<'a>,
    tables: [Vec<Entry>; 2],
    depth: usize,
    file_size: u64,
    /// How many parts the uses of very large entries have stood for.
    pub(super) expanded: u64,
}

impl<'a> Entries<'a> {
    pub(super) fn new(
        context: &'a Context,
        strings: &'a Strings<'a>,
        resources: Vec<Resource>,
        file_size: usize,
    ) -> Self {
        let named = |it: &Resource| (it.name().to_owned(), it.clone());
        Self {
            context,
            strings,
            resources_by_name: resources.iter().map(named).collect(),
            resources,
            dialects: &[],
            data: Cursor::default(),
            tables: Default::default(),
            depth: 0,
            file_size: file_size as u64,
            expanded: 0,
        }
    }

    /// Finds each entry in `data`. `sizes` has a group of lengths for each run of one dialect.
    pub(super) fn locate(
        &mut self,
        mut sizes: Cursor,
        data: Cursor<'a>,
        dialects: &'a [&'a str],
    ) -> Read {
        (self.data, self.dialects) = (data, dialects);
        let mut rest = data;
        for (count, table) in [sizes.count()?, sizes.count()?]
            .into_iter()
            .zip(&mut self.tables)
        {
            table.reserve_exact(count);
            while table.len() < count {
                let dialect = sizes.number()?;
                let dialect = sizes.index(dialect, dialects.len(), "dialect")? as u32;
                for _ in 0..sizes.count()? {
                    let (length, is_binary) = sizes.flagged()?;
                    let form = if is_binary {
                        Form::Binary(dialect)
                    } else {
                        Form::Text
                    };
                    let offset = data.rest().len() - rest.rest().len();
                    table.push(Entry::Unread(form, offset, rest.part(length)?.rest().len()));
                }
            }
        }
        sizes.finish("the sizes of attributes and types")
    }

    /// The type whose number comes next.
    #[inline]
    pub(super) fn ty(&mut self, at: &mut Cursor) -> Read<Type> {
        let index = at.number()?;
        self.type_at(at, index)
    }

    #[inline]
    pub(super) fn type_at(&mut self, at: &Cursor, index: u64) -> Read<Type> {
        match self.entry(at, Table::Types, index)? {
            Child::Type(ty) => Ok(ty),
            _ => Err(at.damage("expected a type")),
        }
    }

    /// The attribute whose number comes next.
    pub(super) fn attr(&mut self, at: &mut Cursor) -> Read<Attr> {
        let index = at.number()?;
        self.attr_at(at, index)
    }

    pub(super) fn attr_at(&mut self, at: &Cursor, index: u64) -> Read<Attr> {
        match self.entry(at, Table::Attrs, index)? {
            Child::Attr(attr) => Ok(attr),
            Child::Location(location) => Ok(Attr::of_location(self.context, location)),
            Child::Type(_) => Err(at.damage("expected an attribute")),
        }
    }

    /// The string attribute whose number comes next.
    #[inline]
    pub(super) fn name(&mut self, at: &mut Cursor) -> Read<Attr> {
        let name = self.attr(at)?;
        match name.as_bytes(self.context) {
            Some(_) => Ok(name),
            None => Err(at.damage("expected a string attribute")),
        }
    }

    /// The location whose number comes next.
    #[inline]
    pub(super) fn location(&mut self, at: &mut Cursor) -> Read<Location> {
        let index = at.number()?;
        match self.entry(at, Table::Attrs, index)? {
            Child::Location(location) => Ok(location),
            _ => Err(at.damage("expected a location")),
        }
    }

    /// Counts a use of what stands for so many parts.
    #[inline]
    pub(super) fn expand(&mut self, parts: u64) -> Read {
        self.expanded += parts;
        if self.expanded > MAX_EXPANDED {
            return Err(refusal(format_args!(
                "attributes and types stand for more than the limit of {MAX_EXPANDED} parts"
            )));
        }
        Ok(())
    }

    #[inline(always)]
    fn entry(&mut self, at: &Cursor, table: Table, index: u64) -> Read<Child> {
        let what = if table == Table::Attrs {
            "attribute"
        } else {
            "type"
        };
        let index = at.index(index, self.tables[table as usize].len(), what)?;
        let (value, parts) = match self.tables[table as usize][index] {
            Entry::Read(value, parts) => (value, parts),
            Entry::Unread(form, offset, length) => {
                self.first_use(table, index, form, offset, length)?
            }
            Entry::BeingRead => {
                return Err(at.damage(format_args!("{what} number {index} contains itself")));
            }
        };
        if parts > 0 && self.depth == 0 {
            self.expand(parts.into())?;
        }
        Ok(value)
    }

    #[inline(never)]
    fn first_use(
        &mut self,
        table: Table,
        index: usize,
        form: Form,
        offset: usize,
        length: usize,
    ) -> Read<(Child, u32)> {
        let mut data = self.data;
        data.part(offset as u64)?;
        let mut data = data.part(length as u64)?;
        self.tables[table as usize][index] = Entry::BeingRead;
        self.depth += 1;
        check_depth(self.depth)?;
        let value = match form {
            Form::Text => self.text(&mut data, table),
            Form::Binary(dialect) => match (self.dialects[dialect as usize], table) {
                ("builtin", Table::Attrs) => self.builtin_attr(&mut data),
                ("builtin", Table::Types) => self.builtin_type(&mut data).map(Child::Type),
                (dialect, _) => Err(refusal(format_args!(
                    "an attribute or a type of the dialect '{dialect}' has an encoding that only its C++ \
                     can read; ask for the file as text"
                ))),
            },
        }?;
        self.depth -= 1;
        data.finish("an attribute or a type")?;
        let nesting = value.nesting(self.context);
        check_depth(nesting.depth as usize)?;
        let parts = if nesting.size > FREE_EXPANSION * self.file_size {
            nesting.size.try_into().unwrap_or(u32::MAX)
        } else {
            0
        };
        self.tables[table as usize][index] = Entry::Read(value, parts);
        Ok((value, parts))
    }

    fn text(&mut self, data: &mut Cursor, table: Table) -> Read<Child> {
        let source = Source::new("<bytecode>", data.terminated()?);
        let mut parser = Parser::new(self.context, &source);
        parser.swap_resources(&mut self.resources_by_name);
        let parsed = match table {
            Table::Types => parser.ty().map(Child::Type),
            Table::Attrs => parser
                .attribute()
                .map(|attr| match attr.kind(self.context) {
                    AttrKind::Location(location) => Child::Location(*location),
                    _ => Child::Attr(attr),
                }),
        };
        parser.swap_resources(&mut self.resources_by_name);
        match parsed {
            Ok(value) if parser.at_end() => Ok(value),
            Ok(_) => Err(data.damage("unexpected text after an attribute or a type")),
            Err(error) => {
                let text = String::from_utf8_lossy(source.bytes());
                Err(refusal(format_args!(
                    "cannot read '{text}': {}",
                    error.message()
                )))
            }
        }
    }
}

fn check_depth(depth: usize) -> Read {
    if depth > MAX_ENTRY_DEPTH {
        return Err(refusal(format_args!(
            "an attribute or a type nests deeper than the limit of {MAX_ENTRY_DEPTH} levels"
        )));
    }
    Ok(())
}
