//! The printer's state and options, and the writing of names, strings and lists.

mod aliases;
mod attrs;
mod elements;
mod locations;
mod resources;
mod spelling;
mod types;

use std::fmt::{self, Display};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lexer::is_identifier;
use crate::{Attr, Child, Context, Location, Parametric, Type};
pub(crate) use aliases::Aliases;
pub(crate) use attrs::Elision;
pub(crate) use spelling::Spelling;

const HEX_DIGITS: &[u8; 16] = b"0123456789ABCDEF";

/// How IR is printed. The default is `mlir-opt`'s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Print every op in the generic form.
    pub generic: bool,
    /// Print the locations of ops and block arguments.
    pub debug_info: bool,
    /// Use no aliases, and number values without regard to what is around the printed op.
    pub local_scope: bool,
    /// Leave out the data of dense and sparse attributes with more elements than this, splats aside.
    pub elide_elements_above: Option<usize>,
    /// Number values and blocks as if none had been given a [name](crate::Value::name).
    pub ignore_names: bool,
    /// Name each value that has no name of its own after its location, if that is or holds a `"name"`.
    pub names_from_locations: bool,
    /// The IR is known to be valid, so there is no need to verify it before using custom syntax.
    pub assume_valid: bool,
}

/// Appends types, attributes and their parts to a buffer, as MLIR text.
///
/// Printing cannot fail, so `write!(printer, ...)` returns nothing.
pub struct Printer<'a> {
    pub(crate) context: &'a Context,
    pub(crate) out: &'a mut Vec<u8>,
    pub(crate) options: &'a PrintOptions,
    aliases: Option<&'a Aliases>,
    /// While there is a collector, types, attributes and locations go to it and are not printed.
    collector: Option<Box<aliases::Collector>>,
    /// Where in `known_text` the text of each type that was printed before is.
    known_types: FxHashMap<Type, Range<usize>>,
    known_text: Vec<u8>,
    /// The numbers of distinct attributes that `aliases` does not number.
    pub(crate) distinct: FxHashMap<Attr, usize>,
    /// How the op that is being printed was written, if a file is being formatted.
    pub(crate) spelling: Option<Box<Spelling<'a>>>,
}

impl<'a> Printer<'a> {
    /// A printer that appends to `out`, and uses no aliases.
    pub fn new(context: &'a Context, out: &'a mut Vec<u8>, options: &'a PrintOptions) -> Self {
        Self {
            context,
            out,
            options,
            aliases: None,
            collector: None,
            known_types: FxHashMap::default(),
            known_text: Vec::new(),
            distinct: FxHashMap::default(),
            spelling: None,
        }
    }

    /// The context that holds what is printed.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The options in force.
    pub fn options(&self) -> &'a PrintOptions {
        self.options
    }

    /// Appends `text` as it is.
    #[inline(always)]
    pub fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Appends formatted text. This is what `write!` calls.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        _ = fmt::write(self, arguments);
    }

    /// Prints an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: impl Into<i128>) {
        let value = value.into();
        let mut digits = itoa::Buffer::new();
        self.write(match i64::try_from(value) {
            Ok(small) => digits.format(small),
            Err(_) => digits.format(value),
        });
    }

    /// Prints a string in quotes, with escapes.
    pub fn string(&mut self, text: impl AsRef<[u8]>) {
        let mut text = text.as_ref();
        let needs_escape =
            |&byte: &u8| !matches!(byte, b' '..=b'~') || matches!(byte, b'"' | b'\\');
        self.out.push(b'"');
        while let Some(index) = text.iter().position(needs_escape) {
            self.out.extend_from_slice(&text[..index]);
            self.out.push(b'\\');
            match text[index] {
                b'\\' => self.out.push(b'\\'),
                byte => self.hex(&[byte]),
            }
            text = &text[index + 1..];
        }
        self.out.extend_from_slice(text);
        self.out.push(b'"');
    }

    /// Prints `text` bare if it is an identifier, and else in quotes.
    pub fn keyword_or_string(&mut self, text: impl AsRef<[u8]>) {
        match text.as_ref() {
            keyword if is_identifier(keyword) => self.out.extend_from_slice(keyword),
            text => self.string(text),
        }
    }

    /// Prints `@name`, given the name as a string attribute.
    pub fn symbol_name(&mut self, name: Attr) {
        self.write("@");
        self.keyword_or_string(self.name_bytes(name));
    }

    /// Prints each item with `print`, and commas between them.
    #[inline]
    pub fn comma_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        with_commas(self, |printer| printer.write(", "), items, print);
    }

    /// Prints a type, an attribute or a location.
    pub(crate) fn child(&mut self, child: Child) {
        match child {
            Child::Type(ty) => self.ty(ty),
            Child::Attr(attr) => self.attribute(attr),
            Child::Location(location) => self.attribute(Attr::of_location(self.context, location)),
        }
    }

    fn name_bytes(&self, name: Attr) -> &'a [u8] {
        name.as_bytes(self.context).unwrap_or_default()
    }

    /// Prints two hexadecimal digits for each byte.
    fn hex(&mut self, bytes: &[u8]) {
        let digits = |&byte: &u8| {
            [
                HEX_DIGITS[usize::from(byte >> 4)],
                HEX_DIGITS[usize::from(byte & 0xF)],
            ]
        };
        self.out.extend(bytes.iter().flat_map(digits));
    }

    fn parametric(&mut self, sigil: &str, parametric: &Parametric) {
        let (dialect, mnemonic) = parametric.name().split_once('.').unwrap_or_default();
        self.dialect_symbol(sigil, dialect, |printer| {
            printer.write(mnemonic);
            super::parametric::print_body(printer, parametric);
        });
    }

    /// Prints `!dialect.body` if that can be read back, and else `!dialect<body>`.
    fn dialect_symbol(&mut self, sigil: &str, dialect: &str, print_body: impl FnOnce(&mut Self)) {
        self.write(sigil);
        self.write(dialect);
        let dot = self.out.len();
        self.write(".");
        print_body(self);
        let body = &self.out[dot + 1..];
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
        let after_name = &body[body.iter().take_while(|byte| in_name(byte)).count()..];
        if !body.first().is_some_and(u8::is_ascii_alphabetic)
            || !matches!(after_name, [] | [b'<', .., b'>'])
        {
            self.out[dot] = b'<';
            self.write(">");
        }
    }
}

impl fmt::Write for Printer<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}

/// Calls `print` for each item, and `comma` between two. It serves both kinds of printer.
#[inline(always)]
pub(crate) fn with_commas<P, T>(
    printer: &mut P,
    comma: impl Fn(&mut P),
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut P, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            comma(printer);
        }
        print(printer, item);
    }
}

/// What `print` prints with the default options.
pub(crate) fn display<'a>(
    context: &'a Context,
    print: impl Fn(&mut Printer) + 'a,
) -> impl Display + 'a {
    fmt::from_fn(move |f| {
        let mut out = Vec::new();
        print(&mut Printer::new(
            context,
            &mut out,
            &PrintOptions::default(),
        ));
        f.pad(&String::from_utf8_lossy(&out))
    })
}

impl Type {
    /// The type as MLIR text.
    pub fn display(self, context: &Context) -> impl Display + '_ {
        display(context, move |printer| printer.ty(self))
    }
}

impl Attr {
    /// The attribute as MLIR text.
    pub fn display(self, context: &Context) -> impl Display + '_ {
        display(context, move |printer| printer.attribute(self))
    }
}

impl Location {
    /// The location as MLIR text: `loc(...)`.
    pub fn display(self, context: &Context) -> impl Display + '_ {
        display(context, move |printer| printer.location(self))
    }
}
