//! Compiles the format of an op.

use toy_decl::{
    Argument, Arity, Clause, CustomDirective, Element, Group, OpDecl, OpFormat, OptionalGroup,
    Predicate, Presence, PropertyKind, PropertyUse, TypeClass, TypeGroup, TypeStyle,
};

use super::bindings::Bindings;
use super::spacing::{Spacing, push_text};
use super::syntax::{self, Kind, Node, Whitespace};
use super::{DirectiveHooks, FormatError, Result, ambiguity, leak_text, type_rules};
use crate::ods::ValueGroup;

/// Compiles `text` for an op that is complete but for its syntax. `operands` and `results` mirror
/// those of `decl`.
pub(in crate::ods) fn compile_op(
    text: &str,
    decl: &OpDecl,
    operands: &[ValueGroup],
    results: &[ValueGroup],
    hooks: DirectiveHooks,
) -> Result<OpFormat> {
    let nodes = syntax::parse(text)?;
    let mut compiler = Compiler {
        bindings: Bindings::new(decl),
        operands,
        results,
        hooks,
        spacing: Spacing::AFTER_WORD,
        directives: Vec::new(),
    };
    let mut elements = Vec::new();
    for node in &nodes {
        compiler.element(node, Place::Top, &mut elements)?;
    }
    let bindings = &compiler.bindings;
    let start = text.len() - text.trim_start().len();
    let at_text = |error: FormatError| FormatError {
        offset: error.offset.max(start),
        ..error
    };
    bindings.check_complete(start).map_err(at_text)?;
    let (rules, infers_results) = type_rules::find(bindings, operands, results).map_err(at_text)?;
    ambiguity::check(bindings, &nodes)?;
    let is_bound = |argument| bindings.is_bound(argument);
    Ok(OpFormat {
        elements: elements.leak(),
        type_rules: rules.leak(),
        infers_results,
        unwritten: unwritten_properties(bindings).leak(),
        all_operands: is_bound(Argument::Operands(Group::All)),
        all_operand_types: is_bound(Argument::Types(TypeGroup::Operands(Group::All))),
        all_result_types: is_bound(Argument::Types(TypeGroup::Results(Group::All))),
        has_prop_dict: is_bound(Argument::PropDict),
        directives: compiler.directives.leak(),
        is_exact: false,
    })
}

/// The properties that are neither written nor counted from what is, in order of name.
fn unwritten_properties(bindings: &Bindings) -> Vec<u8> {
    let decl = bindings.decl;
    let is_counted = |index| {
        let counts_operands = decl.operand_segments == Some(index)
            || decl
                .operands
                .iter()
                .any(|group| group.arity == Arity::Nested(index));
        let counts_results = decl.result_segments == Some(index);
        (counts_operands && !bindings.is_bound(Argument::Operands(Group::All)))
            || (counts_results
                && !bindings.is_bound(Argument::Types(TypeGroup::Results(Group::All))))
    };
    let mut indices: Vec<u8> = (0..=u8::MAX)
        .take(decl.properties.len())
        .filter(|&index| !bindings.is_bound(Argument::Property(index)) && !is_counted(index))
        .collect();
    indices.sort_by_key(|&index| decl.properties[usize::from(index)].name);
    indices
}

/// Where an element stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Top,
    /// First in an optional group: its text may be missing.
    Guard,
    /// Elsewhere in an optional group or a clause: its text is there if the group's is.
    Guarded,
}

struct Compiler<'a> {
    bindings: Bindings<'a>,
    operands: &'a [ValueGroup],
    results: &'a [ValueGroup],
    hooks: DirectiveHooks<'a>,
    spacing: Spacing,
    directives: Vec<&'static CustomDirective>,
}

impl Compiler<'_> {
    fn element(&mut self, node: &Node, place: Place, elements: &mut Vec<Element>) -> Result {
        let element = match &node.kind {
            Kind::Literal(literal) => {
                push_text(elements, &self.spacing.literal(literal));
                Element::Token(leak_text(*literal))
            }
            Kind::Whitespace(Whitespace::Newline) => Element::Newline,
            Kind::Whitespace(Whitespace::None) => {
                self.spacing = Spacing::TIGHT;
                return Ok(());
            }
            Kind::Whitespace(Whitespace::Space) => {
                push_text(elements, " ");
                self.spacing = Spacing {
                    wants_space: false,
                    after_punctuation: false,
                };
                return Ok(());
            }
            Kind::Optional(group) => self.optional(group)?,
            Kind::Clauses(clauses) => {
                let clauses = clauses.iter().map(|clause| self.clause(clause));
                Element::Clauses(clauses.collect::<Result<Vec<_>>>()?.leak())
            }
            _ => {
                let element = self.value(node, place)?;
                if matches!(
                    element,
                    Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict
                ) {
                    if place != Place::Top {
                        return Err(
                            node.error("a dictionary cannot be in an optional group or a clause")
                        );
                    }
                    // A dictionary brings its own space, since it may print nothing.
                    self.spacing.after_punctuation = false;
                } else if self.spacing.value() {
                    push_text(elements, " ");
                }
                element
            }
        };
        elements.push(element);
        Ok(())
    }

    /// Compiles a variable or a directive.
    fn value(&mut self, node: &Node, place: Place) -> Result<Element> {
        match &node.kind {
            Kind::Custom(name, arguments) => return self.custom(node, name, arguments),
            Kind::Directive("functional-type", sides) => {
                return Ok(Element::FunctionalType(
                    self.side(&sides[0])?,
                    self.side(&sides[1])?,
                ));
            }
            _ => {}
        }
        let argument = self.bindings.resolve(node)?;
        self.bindings.bind(node, argument)?;
        let is_directive = |wanted| matches!(node.kind, Kind::Directive(name, _) if name == wanted);
        let qualified = is_directive("qualified");
        Ok(match argument {
            Argument::Operands(group) => Element::Operands(group),
            Argument::Regions(group) => Element::Regions(group),
            Argument::Successors(group) => Element::Successors(group),
            Argument::Types(group) if qualified => Element::Types(group, TypeStyle::Full),
            Argument::Types(group) => Element::Types(group, self.type_style(group)),
            Argument::Property(index) => {
                let presence = self.bindings.decl.properties[usize::from(index)].presence;
                let is_optional =
                    matches!(presence, Presence::Optional | Presence::OptionalDefault(_));
                let optional = place == Place::Guard || (place == Place::Top && is_optional);
                Element::Property(PropertyUse {
                    index,
                    optional,
                    qualified,
                })
            }
            Argument::AttrDict if is_directive("attr-dict") => Element::AttrDict,
            Argument::AttrDict => Element::AttrDictWithKeyword,
            Argument::PropDict => Element::PropDict,
            Argument::String(_) => unreachable!("a string resolves only as an argument"),
        })
    }

    fn side(&mut self, node: &Node) -> Result<TypeGroup> {
        let group = self.bindings.type_group(node)?;
        self.bindings.bind(node, Argument::Types(group))?;
        Ok(group)
    }

    fn type_style(&self, group: TypeGroup) -> TypeStyle {
        let decl = self.bindings.decl;
        let (value, details) = match group {
            TypeGroup::Operands(Group::Declared(index)) => (
                &decl.operands[usize::from(index)],
                &self.operands[usize::from(index)],
            ),
            TypeGroup::Results(Group::Declared(index)) => (
                &decl.results[usize::from(index)],
                &self.results[usize::from(index)],
            ),
            _ => return TypeStyle::Full,
        };
        if value.arity != Arity::One {
            return TypeStyle::Full;
        }
        match (
            details.type_def,
            storage_classes(&value.constraint.predicate),
        ) {
            (Some(name), _) => TypeStyle::Stripped(name),
            (None, Some(classes)) => TypeStyle::Classes(classes),
            (None, None) => TypeStyle::Full,
        }
    }

    fn custom(&mut self, node: &Node, name: &str, arguments: &[Node]) -> Result<Element> {
        let arguments = arguments
            .iter()
            .map(|node| self.bindings.directive_argument(node));
        let directive = &*Box::leak(Box::new(CustomDirective {
            name: leak_text(name),
            arguments: arguments.collect::<Result<Vec<_>>>()?.leak(),
            hook: (self.hooks)(name, node.offset),
        }));
        self.directives.push(directive);
        Ok(Element::Custom(directive))
    }

    fn optional(&mut self, group: &syntax::Optional) -> Result<Element> {
        let (first, anchor) = (group.first(), group.anchor());
        let mut branches = [Vec::new(), Vec::new()];
        for (nodes, elements) in [&group.then, &group.otherwise]
            .into_iter()
            .zip(&mut branches)
        {
            for node in nodes {
                if std::ptr::eq(node, first) {
                    self.element(node, Place::Guard, elements)?;
                } else if std::ptr::eq(node, anchor)
                    && let Some(flag) = self.flag(node)?
                {
                    elements.push(flag);
                } else {
                    self.element(node, Place::Guarded, elements)?;
                }
            }
        }
        self.check_guard(first)?;
        let [then, otherwise] = branches;
        Ok(Element::Optional(Box::leak(Box::new(OptionalGroup {
            then: then.leak(),
            otherwise: otherwise.leak(),
            anchors: self.anchors(anchor)?.leak(),
            inverted: group.inverted,
        }))))
    }

    /// Refuses a first element whose absence the parser cannot see.
    fn check_guard(&self, node: &Node) -> Result {
        let can_guard = match node.kind {
            Kind::Literal(_) | Kind::Custom(..) => true,
            _ => self
                .bindings
                .resolve(node)
                .is_ok_and(|argument| self.bindings.may_be_absent(argument)),
        };
        if can_guard {
            return Ok(());
        }
        Err(node.error(
            "an optional group must start with a literal, a custom directive, or something that may be absent",
        ))
    }

    /// A unit attribute that the text around it stands for.
    fn flag(&mut self, node: &Node) -> Result<Option<Element>> {
        if let Ok(argument @ Argument::Property(index)) = self.bindings.resolve(node)
            && let PropertyKind::Unit = self.bindings.decl.properties[usize::from(index)].kind
        {
            self.bindings.bind(node, argument)?;
            return Ok(Some(Element::Flag(index)));
        }
        Ok(None)
    }

    fn anchors(&self, node: &Node) -> Result<Vec<Argument>> {
        let mut anchors = Vec::new();
        match &node.kind {
            Kind::Directive("functional-type", sides) => {
                anchors.push(Argument::Types(self.bindings.type_group(&sides[0])?));
            }
            Kind::Variable(_) | Kind::Directive(..) | Kind::Custom(..) => {
                self.written(node, &mut anchors)?
            }
            _ => {}
        }
        if anchors.is_empty() {
            return Err(node.error(
                "only a variable, a type or a custom directive can anchor an optional group",
            ));
        }
        match anchors
            .iter()
            .find(|&&anchor| !self.bindings.may_be_absent(anchor))
        {
            Some(&anchor) => Err(node
                .error(format!(
                    "{} is always present, so it cannot anchor an optional group",
                    self.bindings.describe(anchor)
                ))
                .with_help("an anchor must be optional, variadic or default-valued")),
            None => Ok(anchors),
        }
    }

    /// Lists the parts of the op that `node` writes.
    fn written(&self, node: &Node, parts: &mut Vec<Argument>) -> Result {
        let mut each = |nodes: &[Node]| nodes.iter().try_for_each(|node| self.written(node, parts));
        match &node.kind {
            Kind::Literal(_)
            | Kind::Whitespace(_)
            | Kind::String(_)
            | Kind::Directive("ref", _) => {}
            Kind::Custom(_, arguments) => each(arguments)?,
            Kind::Optional(group) => each(&group.then).and_then(|()| each(&group.otherwise))?,
            Kind::Clauses(clauses) => clauses.iter().try_for_each(|clause| each(&clause.nodes))?,
            Kind::Directive("functional-type", sides) => {
                for side in sides {
                    parts.push(Argument::Types(self.bindings.type_group(side)?));
                }
            }
            Kind::Variable(_) | Kind::Directive(..) => parts.push(self.bindings.resolve(node)?),
        }
        Ok(())
    }

    fn clause(&mut self, clause: &syntax::Clause) -> Result<Clause> {
        let mut elements = Vec::new();
        let mut anchors = Vec::new();
        push_text(&mut elements, &self.spacing.literal(clause.keyword));
        for node in &clause.nodes {
            if clause.nodes.len() == 1
                && let Some(flag) = self.flag(node)?
            {
                elements.push(flag);
            } else {
                self.element(node, Place::Guarded, &mut elements)?;
            }
            self.written(node, &mut anchors)?;
            if let Some(&part) = anchors
                .iter()
                .find(|&&part| !self.bindings.may_be_absent(part))
            {
                let what = self.bindings.describe(part);
                return Err(node.error(format!(
                    "{what} is always present, so it cannot be in an 'oilist'"
                )));
            }
        }
        Ok(Clause {
            keyword: leak_text(clause.keyword),
            elements: elements.leak(),
            anchors: anchors.leak(),
        })
    }
}

/// The builtin types among which a constraint picks, if MLIR has one C++ class for them. Its
/// parser then refuses any other type, before the verifier sees it.
fn storage_classes(predicate: &Predicate) -> Option<&'static [TypeClass]> {
    use TypeClass::*;
    match *predicate {
        Predicate::Type(Integer | SignlessInteger | SignedInteger | UnsignedInteger) => {
            Some(&[Integer])
        }
        Predicate::Type(Index) | Predicate::Equals("index") => Some(&[Index]),
        Predicate::Type(Float)
        | Predicate::Equals("f16" | "bf16" | "f32" | "f64" | "f80" | "f128") => Some(&[Float]),
        Predicate::Type(Complex) => Some(&[Complex]),
        Predicate::Type(Tuple) => Some(&[Tuple]),
        Predicate::Type(Function) => Some(&[Function]),
        Predicate::Type(Vector | ScalableVector) => Some(&[Vector]),
        Predicate::Type(RankedTensor) => Some(&[RankedTensor]),
        Predicate::Type(UnrankedTensor) => Some(&[UnrankedTensor]),
        Predicate::Type(MemRef | StridedMemRef | IdentityMemRef) => Some(&[MemRef]),
        Predicate::Type(UnrankedMemRef) => Some(&[UnrankedMemRef]),
        Predicate::Equals(text)
            if text
                .strip_prefix('i')
                .is_some_and(|width| width.parse::<u32>().is_ok()) =>
        {
            Some(&[Integer])
        }
        Predicate::All(parts) => parts.iter().find_map(storage_classes),
        Predicate::Any([first, second]) => {
            match (storage_classes(first)?, storage_classes(second)?) {
                ([MemRef], [UnrankedMemRef]) | ([UnrankedMemRef], [MemRef]) => {
                    Some(&[MemRef, UnrankedMemRef])
                }
                ([RankedTensor], [UnrankedTensor]) | ([UnrankedTensor], [RankedTensor]) => {
                    Some(&[RankedTensor, UnrankedTensor])
                }
                _ => Option::None,
            }
        }
        _ => Option::None,
    }
}
