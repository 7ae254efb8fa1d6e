//! Reads an op by following its format.

use smallvec::SmallVec;

use super::directive::{Directive, ParsedArguments};
use super::parts::Parts;
use super::property;
use crate::constraint::{Subject, accepts};
use crate::decl::{
    Arity, Clause, CustomDirective, Element, Group, OpDecl, OpFormat, OptionalGroup, Predicate,
    TypeClass, TypeGroup, TypeStyle,
};
use crate::text::{Delimiter, OpParser, parametric};
use crate::{Attr, Diagnostic, Location, OpFlag, OpState, Result, Type};

/// Reads what follows the op's name into `state`.
pub(in crate::text) fn parse_op(
    parser: &mut OpParser,
    format: &OpFormat,
    state: &mut OpState,
) -> Result {
    let mut reader = Reader {
        decl: state.kind.decl(),
        parser,
        state,
        parts: Parts::default(),
    };
    reader.elements(format.elements)?;
    reader.parts.finish(reader.parser, format, reader.state)
}

struct Reader<'r, 'a> {
    decl: &'static OpDecl,
    parser: &'r mut OpParser<'a>,
    state: &'r mut OpState,
    parts: Parts,
}

impl Reader<'_, '_> {
    fn elements(&mut self, elements: &[Element]) -> Result {
        for element in elements {
            match *element {
                Element::Text(_) | Element::Newline => {}
                Element::Token(spelling) => self.parser.expect(spelling)?,
                Element::Operands(group) => self.operands(group)?,
                Element::Property(usage) => property::parse(self.parser, usage, self.state)?,
                Element::Flag(index) => {
                    self.state.properties[usize::from(index)] = Some(Attr::UNIT)
                }
                Element::Types(group, style) => self.types(group, style)?,
                Element::FunctionalType(inputs, results) => {
                    self.functional_type(inputs, results)?
                }
                Element::Regions(group) => self.regions(group, false)?,
                Element::Successors(group) => self.successors(group)?,
                Element::AttrDict => self.parser.attr_dict(self.state)?,
                Element::AttrDictWithKeyword => self.parser.attr_dict_with_keyword(self.state)?,
                Element::PropDict => self.parser.prop_dict(self.state)?,
                Element::Optional(group) => self.optional(group)?,
                Element::Clauses(clauses) => self.clauses(clauses)?,
                Element::Custom(directive) => self.custom(directive)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn arity(&self, group: TypeGroup) -> Arity {
        match group {
            TypeGroup::Operands(Group::Declared(index)) => {
                self.decl.operands[usize::from(index)].arity
            }
            TypeGroup::Results(Group::Declared(index)) => {
                self.decl.results[usize::from(index)].arity
            }
            _ => Arity::Variadic,
        }
    }

    #[inline]
    fn operands(&mut self, group: Group) -> Result {
        match self.arity(TypeGroup::Operands(group)) {
            Arity::Optional if !self.parser.at_operand() => {}
            Arity::One | Arity::Optional => self.parts.operands.push(group, self.parser.operand()?),
            Arity::Variadic => self
                .parts
                .operands
                .extend(group, self.parser.operand_list(Delimiter::None)?),
            Arity::Nested(_) => self.lists(|reader| {
                let list = reader.parser.operand_list(Delimiter::None)?;
                reader.parts.add_operand_list(group, list);
                Ok(())
            })?,
        }
        Ok(())
    }

    /// Reads `(...), (...)`, with `contents` for what is in each pair of brackets.
    fn lists(&mut self, mut contents: impl FnMut(&mut Self) -> Result) -> Result {
        while self.parser.eat("(") {
            contents(self)?;
            self.parser.expect(")")?;
            if !self.parser.eat(",") {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn types(&mut self, group: TypeGroup, style: TypeStyle) -> Result {
        match self.arity(group) {
            Arity::Optional if !self.parser.at_type() => {}
            Arity::One | Arity::Optional => {
                let ty = self.styled_type(style)?;
                self.parts.types.push(group, ty);
            }
            Arity::Variadic => self.parts.types.extend(group, self.parser.type_list()?),
            Arity::Nested(_) => self.lists(|reader| {
                if !reader.parser.at(")") {
                    reader.parts.types.extend(group, reader.parser.type_list()?);
                }
                Ok(())
            })?,
        }
        Ok(())
    }

    #[inline]
    fn styled_type(&mut self, style: TypeStyle) -> Result<Type> {
        let (context, location) = (self.parser.context(), self.parser.location());
        match style {
            TypeStyle::Full => self.parser.ty(),
            TypeStyle::Classes(classes) => {
                let ty = self.parser.ty()?;
                if classes
                    .iter()
                    .any(|&class| accepts(context, &Predicate::Type(class), Subject::Type(ty)))
                {
                    return Ok(ty);
                }
                Err(self.wrong_type(location, class_name(classes), ty))
            }
            TypeStyle::Stripped(name) => {
                let ty = parametric::parse_stripped_type(self.parser, name)?;
                match ty.as_parametric(context) {
                    Some(parametric) if parametric.name() == name => Ok(ty),
                    _ => Err(self.wrong_type(location, Some(name), ty)),
                }
            }
        }
    }

    #[cold]
    fn wrong_type(&self, location: Location, expected: Option<&str>, found: Type) -> Diagnostic {
        let found = found.display(self.parser.context());
        let detail = expected.map(|expected| format!(": expected {expected}, but found '{found}'"));
        let message = format!(
            "invalid kind of type specified{}",
            detail.unwrap_or_default()
        );
        self.parser.error_at(location, message)
    }

    #[inline(never)]
    fn functional_type(&mut self, input_group: TypeGroup, result_group: TypeGroup) -> Result {
        let location = self.parser.location();
        let ty = self.parser.ty()?;
        let Some((inputs, results)) = ty.as_function(self.parser.context()) else {
            return Err(self.wrong_type(location, class_name(&[TypeClass::Function]), ty));
        };
        self.parts.types.extend(input_group, inputs.iter().copied());
        self.parts
            .types
            .extend(result_group, results.iter().copied());
        Ok(())
    }

    /// As in MLIR, `{}` at the start of an optional group stays without a block.
    #[inline(never)]
    fn regions(&mut self, group: Group, is_guard: bool) -> Result {
        let is_list = match group {
            Group::Declared(index) => self.decl.regions[usize::from(index)].variadic,
            Group::All => true,
        };
        if (is_list || is_guard) && !self.parser.at("{") {
            return Ok(());
        }
        loop {
            let region = self.parser.region(&[])?;
            let needs_block =
                self.decl.implicit_terminator.is_some() || self.decl.flags.has(OpFlag::SingleBlock);
            if needs_block && (is_list || !is_guard || !region.is_empty(self.parser.ir())) {
                self.parser.ensure_terminator(region, self.state);
            }
            self.parts.regions.push(group, region);
            if !is_list || !self.parser.eat(",") {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn successors(&mut self, group: Group) -> Result {
        let is_list = match group {
            Group::Declared(index) => self.decl.successors[usize::from(index)].variadic,
            Group::All => true,
        };
        if is_list && !self.parser.at_successor() {
            return Ok(());
        }
        loop {
            self.parts.successors.push(group, self.parser.successor()?);
            if !is_list || !self.parser.eat(",") {
                return Ok(());
            }
        }
    }

    fn optional(&mut self, group: &OptionalGroup) -> Result {
        let mut then = group.then.iter();
        let guard = then.find(|element| !matches!(element, Element::Text(_) | Element::Newline));
        let start = self.parser.token.start;
        match guard {
            None => {}
            Some(&Element::Token(spelling)) => _ = self.parser.eat(spelling),
            Some(&Element::Operands(group)) => self.operands(group)?,
            Some(&Element::Regions(group)) => self.regions(group, true)?,
            Some(Element::Types(..)) if !self.parser.at_type() => {}
            Some(element) => self.elements(std::slice::from_ref(element))?,
        }
        let is_present = self.parser.token.start != start;
        match if is_present {
            then.as_slice()
        } else {
            group.otherwise
        } {
            [] => Ok(()),
            rest => self.elements(rest),
        }
    }

    #[inline(never)]
    fn clauses(&mut self, clauses: &[Clause]) -> Result {
        let mut seen = SmallVec::<[usize; 8]>::new();
        while let Some(index) = clauses
            .iter()
            .position(|clause| self.parser.eat(clause.keyword))
        {
            let Clause {
                keyword, elements, ..
            } = clauses[index];
            if seen.contains(&index) {
                let message = format_args!(
                    "`{keyword}` clause can appear at most once in the expansion of the oilist directive"
                );
                return Err(self.parser.error_at(self.parser.name_location(), message));
            }
            seen.push(index);
            self.elements(elements)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn custom(&mut self, usage: &CustomDirective) -> Result {
        let (name, location) = (usage.name, self.parser.location());
        let Some(directive) = usage.hook.get::<Directive>() else {
            let message = format_args!(
                "needs the directive 'custom<{name}>', which is not compiled into this tool; write the op in the generic form"
            );
            return Err(self.parser.error_at(location, message));
        };
        let mut arguments = ParsedArguments::new(usage.arguments, &mut self.parts, self.state);
        (directive.parse)(self.parser, &mut arguments)?;
        match arguments.misused {
            None => Ok(()),
            Some(index) => Err(self.parser.error_at(
                location,
                format_args!("has a format that gives 'custom<{name}>' no argument #{index} of the kind that it needs"),
            )),
        }
    }
}

/// MLIR's name for the types of these classes, if it has one.
fn class_name(classes: &[TypeClass]) -> Option<&'static str> {
    Some(match classes {
        [TypeClass::Integer] => "builtin.integer",
        [TypeClass::Index] => "builtin.index",
        [TypeClass::Complex] => "builtin.complex",
        [TypeClass::Tuple] => "builtin.tuple",
        [TypeClass::Function] => "builtin.function",
        [TypeClass::Vector] => "builtin.vector",
        [TypeClass::RankedTensor] => "builtin.tensor",
        [TypeClass::UnrankedTensor] => "builtin.unranked_tensor",
        [TypeClass::MemRef] => "builtin.memref",
        [TypeClass::UnrankedMemRef] => "builtin.unranked_memref",
        _ => return None,
    })
}
