//! Writes a valid op by following its format.

use super::directive::{Directive, PrintedArguments};
use super::property;
use crate::decl::{
    Argument, Arity, Element, Group, OpDecl, OpFormat, Presence, ResultTypes, TypeGroup, TypeRule,
    TypeStyle, TypeTransform,
};
use crate::text::{OpPrinter, RegionStyle, parametric};
use crate::{Attr, Block, Ir, Op, Region, Type, Value};

/// Whether all of the code can run that writing the op, and reading it back, would need.
#[inline]
pub(in crate::text) fn can_print(decl: &OpDecl, format: &OpFormat) -> bool {
    let can_apply = |rule: &TypeRule| match rule {
        TypeRule::From(_, TypeTransform::Code(hook)) => hook.run.is_some(),
        _ => true,
    };
    let can_infer = || match decl.result_types {
        ResultTypes::Given => false,
        ResultTypes::Rules(rules) => rules.iter().all(can_apply),
        ResultTypes::Code(hook) => hook.run.is_some(),
    };
    format
        .directives
        .iter()
        .all(|usage| usage.hook.run.is_some())
        && format.type_rules.iter().all(|(_, rule)| can_apply(rule))
        && (!format.infers_results || can_infer())
}

/// Writes what follows the op's name.
#[inline]
pub(in crate::text) fn print_op(printer: &mut OpPrinter, format: &'static OpFormat, op: Op) {
    let ir = printer.ir();
    Written {
        ir,
        op,
        decl: op.kind(ir).decl(),
        format,
    }
    .elements(printer, format.elements);
}

/// Whether `terminator` is just what the parser adds to a region of `owner` that has none.
pub(in crate::text) fn is_implied_terminator(ir: &Ir, owner: &OpDecl, terminator: Op) -> bool {
    owner.implicit_terminator == Some(terminator.name(ir))
        && terminator.operands(ir).is_empty()
        && terminator.results(ir).is_empty()
        && terminator.regions(ir).is_empty()
        && terminator.successors(ir).is_empty()
        && terminator.attributes(ir).is_empty()
        && terminator.properties(ir).iter().all(Option::is_none)
}

/// An op, seen as the parts that its format names.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) ir: &'a Ir,
    pub(super) op: Op,
    decl: &'static OpDecl,
    format: &'static OpFormat,
}

impl<'a> Written<'a> {
    #[inline]
    pub(super) fn operands(&self, group: Group) -> &'a [Value] {
        match group {
            Group::Declared(index) => self.op.operand_group(self.ir, index.into()),
            Group::All => self.op.operands(self.ir),
        }
    }

    /// The lists of a nested group; `None` for any other.
    pub(super) fn operand_lists(
        &self,
        group: Group,
    ) -> Option<impl Iterator<Item = &'a [Value]> + use<'a>> {
        let Group::Declared(index) = group else {
            return None;
        };
        let Arity::Nested(property) = self.decl.operands[usize::from(index)].arity else {
            return None;
        };
        let sizes = self
            .op
            .property(self.ir, property.into())?
            .as_i32_array(self.ir)?;
        let mut rest = self.operands(group);
        Some(
            sizes
                .iter()
                .map_while(move |&size| rest.split_off(..usize::try_from(size).ok()?)),
        )
    }

    #[inline]
    pub(super) fn types(&self, group: TypeGroup) -> impl Iterator<Item = Type> + use<'a> {
        let ir = self.ir;
        let (operands, results) = match group {
            TypeGroup::Operands(group) => (self.operands(group), self.op.results(ir).slice(0..0)),
            TypeGroup::Results(Group::Declared(index)) => {
                (&[][..], self.op.result_group(ir, index.into()))
            }
            TypeGroup::Results(Group::All) => (&[][..], self.op.results(ir)),
        };
        operands
            .iter()
            .copied()
            .chain(results)
            .map(move |value| value.ty(ir))
    }

    pub(super) fn regions(&self, group: Group) -> &'a [Region] {
        select(self.op.regions(self.ir), group, |index| {
            self.decl.regions[index].variadic
        })
    }

    pub(super) fn successors(&self, group: Group) -> &'a [Block] {
        select(self.op.successors(self.ir), group, |index| {
            self.decl.successors[index].variadic
        })
    }

    /// The property, unless it is absent or holds its default.
    #[inline]
    fn given_property(&self, index: u8) -> Option<Attr> {
        let value = self.op.property(self.ir, index.into())?;
        match self.decl.properties[usize::from(index)].presence {
            Presence::Default(text) | Presence::OptionalDefault(text)
                if self.ir.literal(text) == Some(value) =>
            {
                None
            }
            _ => Some(value),
        }
    }

    #[inline]
    fn has_any(&self, anchors: &[Argument]) -> bool {
        anchors.iter().any(|&anchor| match anchor {
            Argument::Property(index) => self.given_property(index).is_some(),
            Argument::Operands(group) | Argument::Types(TypeGroup::Operands(group)) => {
                match self.operand_lists(group) {
                    Some(mut lists) => lists.next().is_some(),
                    None => !self.operands(group).is_empty(),
                }
            }
            Argument::Types(group) => self.types(group).next().is_some(),
            Argument::Regions(Group::Declared(index))
                if !self.decl.regions[usize::from(index)].variadic =>
            {
                self.regions(Group::Declared(index))
                    .iter()
                    .any(|region| !region.is_empty(self.ir))
            }
            Argument::Regions(group) => !self.regions(group).is_empty(),
            Argument::Successors(group) => !self.successors(group).is_empty(),
            Argument::AttrDict | Argument::PropDict | Argument::String(_) => false,
        })
    }

    fn elements(&self, printer: &mut OpPrinter<'a>, elements: &[Element]) {
        for element in elements {
            match *element {
                Element::Token(_) | Element::Flag(_) => {}
                Element::Text(text) => printer.write(text),
                Element::Newline => printer.newline(),
                Element::Operands(group) => self.print_operands(printer, group, OpPrinter::values),
                Element::Property(usage) => property::print(printer, usage, self.op),
                Element::Types(group, TypeStyle::Stripped(_)) => {
                    self.types(group)
                        .for_each(|ty| parametric::print_stripped_type(printer, ty));
                }
                Element::Types(TypeGroup::Operands(group), _) => {
                    self.print_operands(printer, group, OpPrinter::types_of)
                }
                Element::Types(group, _) => printer.type_list(self.types(group)),
                Element::FunctionalType(inputs, results) => {
                    printer.functional_type(self.types(inputs), self.types(results))
                }
                Element::Regions(group) => {
                    printer.comma_list(self.regions(group), |printer, &region| {
                        self.region(printer, region)
                    });
                }
                Element::Successors(group) => {
                    printer.comma_list(self.successors(group).iter().copied(), OpPrinter::successor)
                }
                Element::AttrDict => self.attr_dict(printer, " {"),
                Element::AttrDictWithKeyword => self.attr_dict(printer, " attributes {"),
                Element::PropDict => {
                    // MLIR prints this space even if nothing follows it.
                    printer.write(" ");
                    printer.entries("<{", self.unwritten().collect(), "}>");
                }
                Element::Optional(group) => {
                    let is_then = self.has_any(group.anchors) != group.inverted;
                    self.elements(printer, if is_then { group.then } else { group.otherwise });
                }
                Element::Clauses(clauses) => {
                    for clause in clauses.iter().filter(|clause| self.has_any(clause.anchors)) {
                        self.elements(printer, clause.elements);
                    }
                }
                Element::Custom(usage) => {
                    if let Some(directive) = usage.hook.get::<Directive>() {
                        (directive.print)(printer, &PrintedArguments::new(usage.arguments, *self));
                    }
                }
            }
        }
    }

    /// Prints a group with `print`; or each list of a nested group, in brackets.
    #[inline]
    fn print_operands(
        &self,
        printer: &mut OpPrinter<'a>,
        group: Group,
        print: impl Fn(&mut OpPrinter<'a>, &[Value]),
    ) {
        let Some(lists) = self.operand_lists(group) else {
            return print(printer, self.operands(group));
        };
        printer.comma_list(lists, |printer, list| {
            printer.write("(");
            print(printer, list);
            printer.write(")");
        });
    }

    fn region(&self, printer: &mut OpPrinter, region: Region) {
        let ir = self.ir;
        let is_implied = |terminator| is_implied_terminator(ir, self.decl, terminator);
        let terminator = region.entry(ir).and_then(|block| block.last_op(ir));
        printer.region(
            region,
            RegionStyle::DEFAULT.with_terminator(!terminator.is_some_and(is_implied)),
        );
    }

    /// The properties that belong in a dictionary.
    #[inline]
    fn unwritten(&self) -> impl Iterator<Item = (&'a [u8], Attr)> {
        self.format.unwritten.iter().filter_map(|&index| {
            Some((
                self.decl.properties[usize::from(index)].name.as_bytes(),
                self.given_property(index)?,
            ))
        })
    }

    /// Prints the `attr-dict` after `open`, if it has entries.
    #[inline]
    pub(super) fn attr_dict(&self, printer: &mut OpPrinter, open: &str) {
        let mut properties = self
            .unwritten()
            .filter(|_| !self.format.has_prop_dict)
            .peekable();
        if properties.peek().is_some() || !self.op.attributes(self.ir).is_empty() {
            printer.entries(
                open,
                properties.chain(printer.attributes_of(self.op)).collect(),
                "}",
            );
        }
    }
}

/// The regions or successors in `group`. Only the last declared one can be variadic.
fn select<T>(all: &[T], group: Group, is_variadic: impl Fn(usize) -> bool) -> &[T] {
    let Group::Declared(index) = group else {
        return all;
    };
    let index = usize::from(index);
    let end = if is_variadic(index) {
        all.len()
    } else {
        index + 1
    };
    all.get(index..end).unwrap_or_default()
}
