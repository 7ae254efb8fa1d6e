//! An op's `assemblyFormat` as a sequence of parts, with a field for each variable.
//!
//! It mirrors `toy_ir`'s reader of formats and its shared directives.

use std::collections::BTreeSet;

use heck::ToSnakeCase;
use toy_ir::decl::{
    Argument, Arity, AttrClass, CustomDirective, DialectDecl, Element, EnumDecl, Group, OpDecl,
    ParameterElement, ParameterKind, ParametricDecl, ParametricSyntax, Predicate, PropertyDecl,
    PropertyKind, TypeGroup, TypeStyle, is_bare_identifier,
};

use super::core::attribute_alias;
use super::greedy::Part;
use super::rule::{Rule, Wrapper, any_of, choice, keyword, seq, sym};

pub(super) struct Translator<'a> {
    pub(super) op: &'a OpDecl,
    pub(super) dialects: &'a [&'a DialectDecl],
    /// Whether some of the syntax is in Rust or C++, and so had to be guessed.
    pub(super) has_guessed: bool,
}

impl Translator<'_> {
    pub(super) fn elements(&mut self, elements: &[Element]) -> Vec<Part> {
        let mut parts = Vec::new();
        for element in elements {
            match (element, parts.last_mut()) {
                (&Element::Flag(index), Some(Part::One(rule))) if is_keyword(rule) => {
                    *rule = rule.clone().field(self.property(index).name);
                }
                (Element::Custom(directive), Some(Part::One(Rule::Text(text))))
                    if [":", ",", "=", "->"].contains(&text.as_str()) =>
                {
                    parts.extend(self.directive(directive, true));
                }
                _ => parts.extend(self.element(element)),
            }
        }
        parts
    }

    fn element(&mut self, element: &Element) -> Vec<Part> {
        let attributes = || one(sym("dictionary").field("attributes"));
        let field = |argument| self.field(argument);
        match *element {
            Element::Text(_) | Element::Newline | Element::Flag(_) => Vec::new(),
            Element::Token(text) => vec![token(text)],
            Element::Operands(group) => {
                let value = sym("value").field(&field(Argument::Operands(group)));
                several(value, self.values(TypeGroup::Operands(group)).1)
            }
            Element::Property(usage) => {
                let value = self.value(self.property(usage.index), usage.optional);
                if usage.optional {
                    vec![Part::optional(value)]
                } else {
                    value
                }
            }
            Element::Types(group, style) => self.types(group, style),
            Element::FunctionalType(..) => vec![one(sym("_type").field("type"))],
            Element::Regions(group) => {
                let region = sym("region").field(&field(Argument::Regions(group)));
                several(
                    region,
                    arity(group, |index| self.op.regions[index].variadic),
                )
            }
            Element::Successors(group) => {
                let block = sym("block_name").field(&field(Argument::Successors(group)));
                several(
                    block,
                    arity(group, |index| self.op.successors[index].variadic),
                )
            }
            Element::AttrDict => vec![Part::optional(vec![attributes()])],
            Element::AttrDictWithKeyword => {
                vec![Part::optional(vec![token("attributes"), attributes()])]
            }
            Element::PropDict => {
                vec![Part::optional(vec![one(
                    sym("properties").field("properties")
                )])]
            }
            Element::Optional(group) => vec![Part::Either {
                then: self.elements(group.then),
                otherwise: self.elements(group.otherwise),
            }],
            Element::Clauses(clauses) => {
                let clauses = clauses.iter().map(|clause| {
                    self.elements(&[&[Element::Token(clause.keyword)], clause.elements].concat())
                });
                vec![Part::Repeat(clauses.collect())]
            }
            Element::Custom(directive) => self.directive(directive, false),
        }
    }

    fn property(&self, index: u8) -> &'static PropertyDecl {
        &self.op.properties[usize::from(index)]
    }

    fn values(&self, group: TypeGroup) -> (&'static str, Arity) {
        let (group, declared, all) = match group {
            TypeGroup::Operands(group) => (group, self.op.operands, "operands"),
            TypeGroup::Results(group) => (group, self.op.results, "results"),
        };
        match group {
            Group::Declared(index) => {
                let values = &declared[usize::from(index)];
                (values.name, values.arity)
            }
            Group::All => (all, Arity::Variadic),
        }
    }

    fn field(&self, argument: Argument) -> String {
        match argument {
            Argument::Operands(group) => self.values(TypeGroup::Operands(group)).0,
            Argument::Types(group) => return format!("{}_type", self.values(group).0),
            Argument::Property(index) => self.property(index).name,
            Argument::Regions(Group::Declared(index)) => self.op.regions[usize::from(index)].name,
            Argument::Regions(Group::All) => "regions",
            Argument::Successors(Group::Declared(index)) => {
                self.op.successors[usize::from(index)].name
            }
            Argument::Successors(Group::All) => "successors",
            Argument::AttrDict => "attributes",
            Argument::PropDict => "properties",
            Argument::String(_) => "directive",
        }
        .into()
    }

    fn types(&mut self, group: TypeGroup, style: TypeStyle) -> Vec<Part> {
        let (field, arity) = (self.field(Argument::Types(group)), self.values(group).1);
        match (style, arity) {
            (TypeStyle::Stripped(name), Arity::One | Arity::Optional) => {
                let mut types = self.dialects.iter().flat_map(|dialect| dialect.types);
                let decl = types.find(|decl| decl.name == name).copied();
                let ty = self.stripped(decl, sym("_type"), &field);
                match arity {
                    Arity::One => vec![ty],
                    _ => vec![Part::optional(vec![ty])],
                }
            }
            _ => several(sym("_type").field(&field), arity),
        }
    }

    fn value(&mut self, property: &PropertyDecl, is_optional: bool) -> Vec<Part> {
        let or_alias = |rule| choice![rule, attribute_alias()];
        let rule = match property.kind {
            PropertyKind::SymbolName => sym("symbol"),
            PropertyKind::FlatSymbolRef if is_optional => sym("symbol"),
            PropertyKind::String if is_optional => sym("string"),
            // Their types are implied, so a colon after them is the format's.
            PropertyKind::String => or_alias(sym("string")),
            PropertyKind::Integer(Some(_)) | PropertyKind::Float(Some(_)) | PropertyKind::Bool => {
                or_alias(any_of("integer float boolean"))
            }
            PropertyKind::IntegerEnum(decl, _) => cases(decl),
            PropertyKind::DenseArray(_) => or_alias(any_of("array dense_array")),
            PropertyKind::Type => or_alias(sym("_type")),
            PropertyKind::AffineMap => or_alias(sym("affine_map")),
            PropertyKind::IntegerSet => or_alias(sym("affine_set")),
            PropertyKind::Dialect(name) => {
                let mut attrs = self.dialects.iter().flat_map(|dialect| dialect.attrs);
                let decl = attrs.find(|decl| decl.name == name).copied();
                let full = match decl.and_then(|decl| decl.self_type) {
                    Some(_) => sym("_attribute"),
                    None => or_alias(sym("dialect_attribute")),
                };
                return vec![self.stripped(decl, full, property.name)];
            }
            _ => match class(&property.constraint.predicate).filter(|_| is_optional) {
                None | Some(AttrClass::Dictionary) => sym("_attribute"),
                Some(AttrClass::Array) => sym("array"),
                Some(AttrClass::SymbolRef) => sym("symbol"),
                Some(_) => sym("_unbraced_attribute"),
            },
        };
        vec![one(rule.field(property.name))]
    }

    /// A dialect's type or attribute, in full or without its name.
    fn stripped(&mut self, decl: Option<&ParametricDecl>, full: Rule, field: &str) -> Part {
        let elements = match decl.map(|decl| decl.syntax) {
            Some(ParametricSyntax::Bare) => return one(full.field(field)),
            Some(ParametricSyntax::Format(elements)) => elements,
            _ => &[],
        };
        let kind = |index: u8| decl.map(|decl| decl.parameters[usize::from(index)].kind);
        let short = match parsed(elements)[..] {
            [ParameterElement::Parameter(usage)]
                if let Some(ParameterKind::Enum(decl)) = kind(usage.index)
                    && decl.separator.is_none() =>
            {
                one(cases(decl).field(field))
            }
            _ if is_in_angle_brackets(elements) => one(sym("parameters").field(field)),
            _ => self.guess(field.into(), false),
        };
        Part::Either {
            then: vec![one(full.field(field))],
            otherwise: vec![short],
        }
    }

    fn directive(&mut self, directive: &CustomDirective, is_announced: bool) -> Vec<Part> {
        let arguments = directive.arguments;
        let field = |position: usize| {
            self.field(
                arguments
                    .get(position)
                    .copied()
                    .unwrap_or(Argument::String("")),
            )
        };
        let node = |rule: &str, position| one(sym(rule).field(&field(position)));
        let list = |item: Rule, position| {
            let (open, close) = brackets(arguments);
            let items = several(item.field(&field(position)), Arity::Variadic);
            let bracket = |text: &'static str| (!text.is_empty()).then(|| token(text));
            bracket(open)
                .into_iter()
                .chain(items)
                .chain(bracket(close))
                .collect()
        };
        match (directive.name, arguments) {
            ("AffineMapOfOperands", _) => list(sym("_affine_index"), 0),
            ("DynamicIndexList", _) => {
                let is_typed = arguments.iter().any(|it| matches!(it, Argument::Types(_)));
                list(sym(if is_typed { "_typed_index" } else { "_index" }), 0)
            }
            ("DimensionList", _) => vec![node("dimension_list", 0)],
            ("DimsAndSymbols", _) => {
                let symbols = usize::from(matches!(arguments, [_, Argument::Operands(_), ..]));
                let values = |position| sym("value").field(&field(position));
                let mut parts = enclosed("(", values(0), ")");
                parts.push(Part::optional(enclosed("[", values(symbols), "]")));
                parts
            }
            ("EitherKeyword", &[_, Argument::String(no), Argument::String(yes), ..])
                if is_bare_identifier(no) && is_bare_identifier(yes) && no != yes =>
            {
                vec![one(choice![keyword(no), keyword(yes)].field(&field(0)))]
            }
            ("OptionalArrowTypeList", _) => {
                let ty = || sym("_type").field(&field(0));
                let types = Part::Either {
                    then: enclosed("(", ty(), ")"),
                    otherwise: vec![one(ty())],
                };
                vec![Part::optional(vec![token("->"), types])]
            }
            ("SameOrFunctionalType", _) => vec![one(sym("_type").field("type"))],
            ("SwitchCases", _) => {
                let case = vec![token("case"), node("integer", 0), node("region", 1)];
                vec![Part::Repeat(vec![case])]
            }
            ("SymbolVisibility", _) => {
                let words = Rule::Choice(["public", "private", "nested"].map(keyword).into());
                vec![Part::optional(vec![one(words.field(&field(0)))])]
            }
            _ => vec![self.guess(directive.name.to_snake_case(), is_announced)],
        }
    }

    fn guess(&mut self, field: String, is_announced: bool) -> Part {
        self.has_guessed = true;
        Part::Unknown {
            field,
            is_announced,
        }
    }
}

/// The rules that only formats use.
pub(super) fn helpers() -> [(&'static str, Rule); 4] {
    let index = || any_of("value integer");
    let typed = seq![index(), seq![":", sym("_type")].optional()];
    let size = || sym("dimension");
    [
        ("_affine_index", sym("_affine_expression").greedy()),
        ("_index", choice![index(), seq!["[", index(), "]"]]),
        (
            "_typed_index",
            choice![typed.clone(), seq!["[", typed, "]"]].greedy(),
        ),
        (
            "dimension_list",
            choice![seq!["[", "]"], seq![size(), seq!["x", size()].repeat()]].greedy(),
        ),
    ]
}

fn one(rule: Rule) -> Part {
    Part::One(rule)
}

fn token(text: &str) -> Part {
    one(if is_bare_identifier(text) {
        keyword(text)
    } else {
        text.into()
    })
}

fn is_keyword(rule: &Rule) -> bool {
    matches!(rule, Rule::Wrapped(Wrapper::Alias(kind), _) if kind == "keyword")
}

fn cases(decl: &EnumDecl) -> Rule {
    let words = decl
        .cases
        .iter()
        .map(|case| case.0)
        .filter(|word| is_bare_identifier(word));
    let words = BTreeSet::from_iter(words);
    let words = words.into_iter().map(keyword);
    Rule::Choice(words.chain([sym("string")]).collect())
}

fn arity(group: Group, is_variadic: impl Fn(usize) -> bool) -> Arity {
    match group {
        Group::Declared(index) if !is_variadic(index.into()) => Arity::One,
        _ => Arity::Variadic,
    }
}

fn several(item: Rule, arity: Arity) -> Vec<Part> {
    let list = |item: &dyn Fn() -> Vec<Part>| {
        let more = [token(",")].into_iter().chain(item()).collect();
        let all = item().into_iter().chain([Part::Repeat(vec![more])]);
        vec![Part::optional(all.collect())]
    };
    match arity {
        Arity::One => vec![one(item)],
        Arity::Optional => vec![Part::optional(vec![one(item)])],
        Arity::Variadic => list(&|| vec![one(item.clone())]),
        Arity::Nested(_) => list(&|| enclosed("(", item.clone(), ")")),
    }
}

fn enclosed(open: &str, item: Rule, close: &str) -> Vec<Part> {
    let items = several(item, Arity::Variadic);
    [token(open)]
        .into_iter()
        .chain(items)
        .chain([token(close)])
        .collect()
}

/// The brackets that a shared directive's last argument chooses.
fn brackets(arguments: &[Argument]) -> (&'static str, &'static str) {
    let name = match arguments.last() {
        Some(Argument::String(text)) => text.rsplit(':').next(),
        _ => None,
    };
    match name {
        Some("Paren") => ("(", ")"),
        Some("LessGreater") => ("<", ">"),
        Some("Braces") => ("{", "}"),
        Some("None") => ("", ""),
        _ => ("[", "]"),
    }
}

fn class(predicate: &Predicate) -> Option<AttrClass> {
    match *predicate {
        Predicate::Attr(class) => Some(class),
        Predicate::All(parts) => parts.iter().find_map(class),
        _ => None,
    }
}

/// The elements that the parser sees.
fn parsed(elements: &[ParameterElement]) -> Vec<ParameterElement> {
    use ParameterElement::{Newline, SpaceIfAny, Text};
    let is_parsed = |element: &_| !matches!(element, Text(_) | Newline | SpaceIfAny(_));
    elements.iter().copied().filter(is_parsed).collect()
}

fn is_in_angle_brackets(elements: &[ParameterElement]) -> bool {
    match parsed(elements)[..] {
        [
            ParameterElement::Token("<"),
            ..,
            ParameterElement::Token(">"),
        ] => true,
        [ParameterElement::Optional(group)] => {
            group.otherwise.is_empty() && is_in_angle_brackets(group.then)
        }
        _ => false,
    }
}
