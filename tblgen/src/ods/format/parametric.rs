//! Compiles the format of a dialect type or attribute.

use toy_decl::{
    ParameterArgument, ParameterDirectiveUse, ParameterElement, ParameterGroup, ParameterUse,
    ParametricDecl, ParametricSyntax, Presence,
};

use super::spacing::{Spacing, push_text};
use super::syntax::{self, Kind, Node, Whitespace};
use super::{DirectiveHooks, FormatError, Result, leak_text};
use crate::ods::Parameter;

const DIRECTIVES: [&str; 5] = ["params", "struct", "qualified", "custom", "ref"];

/// Compiles `text` for a type or an attribute. `parameters` mirrors those of `decl`.
pub(in crate::ods) fn compile_parametric(
    text: &str,
    decl: &ParametricDecl,
    parameters: &[Parameter],
    hooks: DirectiveHooks,
) -> Result<ParametricSyntax> {
    let nodes = syntax::parse(text)?;
    let mut compiler = Compiler {
        decl,
        parameters,
        hooks,
        spacing: Spacing::AFTER_WORD,
        bound: Vec::new(),
    };
    let elements = compiler.sequence(&nodes)?;
    if let Some(index) = compiler.all().find(|index| !compiler.bound.contains(index)) {
        let name = compiler.name(index);
        let start = text.len() - text.trim_start().len();
        return Err(
            FormatError::new(start, format!("the format leaves out parameter '{name}'"))
                .with_help(format!("add '${name}'")),
        );
    }
    Ok(ParametricSyntax::Format(elements))
}

struct Compiler<'a> {
    decl: &'a ParametricDecl,
    parameters: &'a [Parameter],
    hooks: DirectiveHooks<'a>,
    spacing: Spacing,
    /// The parameters written so far, in order.
    bound: Vec<u8>,
}

impl<'a> Compiler<'a> {
    /// The parameters that a format must write.
    fn all(&self) -> impl Iterator<Item = u8> + use<'a> {
        let numbered = (0..=u8::MAX).zip(self.parameters);
        numbered
            .filter(|(_, parameter)| !parameter.is_self_type)
            .map(|(index, _)| index)
    }

    fn name(&self, index: u8) -> &'static str {
        self.decl.parameters[usize::from(index)].name
    }

    fn is_required(&self, index: u8) -> bool {
        matches!(
            self.decl.parameters[usize::from(index)].presence,
            Presence::Required
        )
    }

    fn sequence(&mut self, nodes: &[Node]) -> Result<&'static [ParameterElement]> {
        let mut elements = Vec::new();
        for node in nodes {
            self.element(node, &mut elements)?;
        }
        Ok(elements.leak())
    }

    fn element(&mut self, node: &Node, elements: &mut Vec<ParameterElement>) -> Result {
        match &node.kind {
            Kind::Literal(literal) => {
                push_text(elements, &self.spacing.literal(literal));
                elements.push(ParameterElement::Token(leak_text(*literal)));
            }
            Kind::Whitespace(whitespace) => {
                match whitespace {
                    Whitespace::None => self.spacing.after_punctuation = true,
                    Whitespace::Space => push_text(elements, " "),
                    Whitespace::Newline => elements.push(ParameterElement::Newline),
                }
                self.spacing.wants_space = false;
            }
            Kind::Optional(group) => elements.push(self.optional(group)?),
            _ => {
                let before = self.bound.len();
                let element = self.value(node)?;
                let written = &self.bound[before..];
                let always_prints = matches!(element, ParameterElement::Custom(_))
                    || written.iter().any(|&index| self.is_required(index));
                match (self.spacing.value(), always_prints) {
                    (true, true) => push_text(elements, " "),
                    (true, false) => {
                        elements.push(ParameterElement::SpaceIfAny(written.to_vec().leak()))
                    }
                    (false, _) => {}
                }
                elements.push(element);
            }
        }
        Ok(())
    }

    /// Compiles a variable or a directive.
    fn value(&mut self, node: &Node) -> Result<ParameterElement> {
        match &node.kind {
            Kind::Directive("params", _) => Ok(ParameterElement::List(self.params(node)?.leak())),
            Kind::Directive("struct", fields) => {
                let mut entries = Vec::new();
                for field in fields {
                    self.field(field, &mut entries)?;
                }
                Ok(ParameterElement::Struct(entries.leak()))
            }
            Kind::Custom(name, arguments) => {
                let arguments = arguments.iter().map(|node| self.argument(node));
                Ok(ParameterElement::Custom(Box::leak(Box::new(
                    ParameterDirectiveUse {
                        name: leak_text(*name),
                        arguments: arguments.collect::<Result<Vec<_>>>()?.leak(),
                        hook: (self.hooks)(name, node.offset),
                    },
                ))))
            }
            _ => self.parameter(node).map(ParameterElement::Parameter),
        }
    }

    fn params(&mut self, node: &Node) -> Result<Vec<ParameterUse>> {
        self.all()
            .map(|index| {
                self.bind(
                    node,
                    ParameterUse {
                        index,
                        qualified: false,
                    },
                )
            })
            .collect()
    }

    fn field(&mut self, node: &Node, entries: &mut Vec<(u8, ParameterElement)>) -> Result {
        let before = self.bound.len();
        match (self.value(node)?, &self.bound[before..]) {
            (ParameterElement::List(all), _) => {
                entries.extend(
                    all.iter()
                        .map(|&each| (each.index, ParameterElement::Parameter(each))),
                );
            }
            (
                element @ (ParameterElement::Parameter(_) | ParameterElement::Custom(_)),
                &[index],
            ) => {
                entries.push((index, element));
            }
            _ => return Err(node.error("a field of 'struct' must write exactly one parameter")),
        }
        Ok(())
    }

    fn argument(&mut self, node: &Node) -> Result<ParameterArgument> {
        match &node.kind {
            Kind::String(text) => Ok(ParameterArgument::String(leak_text(text))),
            Kind::Directive("ref", inner) => {
                let index = self.resolve(&inner[0])?.index;
                if !self.bound.contains(&index) {
                    let name = self.name(index);
                    return Err(node.error(format!(
                        "parameter '{name}' must be written before 'ref' refers to it"
                    )));
                }
                Ok(ParameterArgument::Parameter(index))
            }
            _ => Ok(ParameterArgument::Parameter(self.parameter(node)?.index)),
        }
    }

    fn parameter(&mut self, node: &Node) -> Result<ParameterUse> {
        self.bind(node, self.resolve(node)?)
    }

    fn bind(&mut self, node: &Node, parameter: ParameterUse) -> Result<ParameterUse> {
        if self.bound.contains(&parameter.index) {
            let name = self.name(parameter.index);
            return Err(node.error(format!(
                "parameter '{name}' is already written in the format"
            )));
        }
        self.bound.push(parameter.index);
        Ok(parameter)
    }

    fn resolve(&self, node: &Node) -> Result<ParameterUse> {
        match &node.kind {
            Kind::Variable(name) => match self.all().find(|&index| self.name(index) == *name) {
                Some(index) => Ok(ParameterUse {
                    index,
                    qualified: false,
                }),
                None => {
                    let names: Vec<_> = self.all().map(|index| self.name(index)).collect();
                    let message = format!(
                        "'{}' has no parameter named '{name}' to write",
                        self.decl.name
                    );
                    Err(node.error(message).with_candidates("$", name, &names))
                }
            },
            Kind::Directive("qualified", inner) => Ok(ParameterUse {
                qualified: true,
                ..self.resolve(&inner[0])?
            }),
            Kind::Directive("ref", _) => {
                Err(node.error("'ref' can only be an argument of a custom directive"))
            }
            Kind::Directive(name, _) if !DIRECTIVES.contains(name) => Err(node
                .error(format!(
                    "unknown directive '{name}' in the format of a type or an attribute"
                ))
                .with_candidates("", name, &DIRECTIVES)),
            _ => Err(node.error("expected a parameter")),
        }
    }

    fn optional(&mut self, group: &syntax::Optional) -> Result<ParameterElement> {
        let mut anchors = Vec::new();
        let mut branches = [Vec::new(), Vec::new()];
        let start = self.spacing;
        for (nodes, elements) in [&group.then, &group.otherwise]
            .into_iter()
            .zip(&mut branches)
        {
            self.spacing = start;
            for node in nodes {
                let before = self.bound.len();
                self.element(node, elements)?;
                let written = &self.bound[before..];
                if let Some(&index) = written.iter().find(|&&index| self.is_required(index)) {
                    let name = self.name(index);
                    return Err(node
                        .error(format!("parameter '{name}' is always present, so it cannot be in an optional group"))
                        .with_help("declare it with 'OptionalParameter' or 'DefaultValuedParameter'"));
                }
                if std::ptr::eq(node, group.anchor()) {
                    anchors = written.to_vec();
                }
            }
        }
        if anchors.is_empty() {
            return Err(group
                .anchor()
                .error("only an element that writes a parameter can anchor an optional group"));
        }
        let [then, otherwise] = branches;
        Ok(ParameterElement::Optional(Box::leak(Box::new(
            ParameterGroup {
                then: then.leak(),
                otherwise: otherwise.leak(),
                anchors: anchors.leak(),
                inverted: group.inverted,
            },
        ))))
    }
}
