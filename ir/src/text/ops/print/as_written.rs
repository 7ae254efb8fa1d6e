//! Printing a file for the formatter: in the usual layout, but with what its author chose.

use rustc_hash::FxHashMap;

use super::{OpPrinter, ValueNames};
use crate::text::print::Spelling;
use crate::text::{PrintOptions, Printer};
use crate::{Attr, Child, Ir, Location, LocationKind, Op};

/// How a file was written.
pub(crate) struct Written<'a> {
    /// The name of the file in each location that the parser made up.
    pub(crate) file: Attr,
    pub(crate) items: Vec<Item<'a>>,
    /// Each op that is in the text, as opposed to implied by another.
    pub(crate) ops: FxHashMap<Op, Spelling<'a>>,
    /// The number of each distinct attribute.
    pub(crate) distinct: FxHashMap<Attr, usize>,
}

/// What a file holds outside all ops.
pub(crate) enum Item<'a> {
    Op(Op),
    /// The name of an alias and its value; or the file's metadata, which is verbatim.
    Definition(Option<(&'a [u8], Child)>, Spelling<'a>),
}

impl Written<'_> {
    /// Whether the text says `loc(...)` for what has this location.
    pub(crate) fn states(&self, ir: &Ir, location: Location) -> bool {
        !matches!(location.kind(ir), LocationKind::File { file, .. } if file == self.file)
    }
}

/// The items of the file that was read as `root`, which is valid, each on a line.
pub(crate) fn print_as_written(ir: &Ir, root: Op, written: &Written) -> Vec<u8> {
    let (mut text, options) = (Vec::new(), PrintOptions::default());
    let names = ValueNames::of(ir, root, &options);
    let mut printer = OpPrinter::new(Printer::new(ir, &mut text, &options), ir, names);
    printer.written = Some(written);
    printer.distinct = written.distinct.clone();
    for item in &written.items {
        match item {
            Item::Op(op) => printer.operation(*op),
            Item::Definition(alias, spelling) => printer.spelled(spelling, |printer| {
                let Some((name, value)) = *alias else { return };
                printer.out.extend_from_slice(name);
                printer.write(" = ");
                printer.child(value);
            }),
        }
        printer.write("\n");
    }
    text
}

impl<'a> OpPrinter<'a> {
    #[cold]
    pub(super) fn operation_as_written(&mut self, op: Op, written: &'a Written<'a>) {
        let implied = Spelling::default();
        let spelling = written.ops.get(&op).unwrap_or(&implied);
        self.spelled(spelling, |printer| {
            let ir = printer.ir;
            if op
                .results(ir)
                .any(|result| result.name(ir).is_some() || result.is_used(ir))
            {
                printer.results(op);
            }
            if spelling.is_generic {
                printer.generic(op);
            } else {
                printer.custom_or_generic(op);
            }
            printer.written_location(op.location(ir));
        });
    }

    /// Whether a file is being formatted that states the location of `op`.
    pub(super) fn has_written_location(&self, op: Op) -> bool {
        self.written
            .is_some_and(|it| it.ops.contains_key(&op) && it.states(self.ir, op.location(self.ir)))
    }

    pub(super) fn written_location(&mut self, location: Location) {
        if self.written.is_some_and(|it| it.states(self.ir, location)) {
            self.write(" ");
            self.location(location);
        }
    }

    /// Prints `%name: ` if a file is being formatted that names this argument of a declaration.
    pub(in crate::text::ops) fn written_argument_name(&mut self, index: usize) {
        let names = self.spelling.as_ref().map(|it| &it.argument_names);
        if let Some(&name) = names.and_then(|names| names.get(index)) {
            self.out.extend_from_slice(name);
            self.write(": ");
        }
    }

    fn spelled(&mut self, spelling: &Spelling<'a>, print: impl FnOnce(&mut Self)) {
        if let Some(text) = spelling.verbatim {
            return self.out.extend_from_slice(text);
        }
        let outer = self.spelling.replace(Box::new(spelling.clone()));
        print(self);
        self.spelling = outer;
    }
}
