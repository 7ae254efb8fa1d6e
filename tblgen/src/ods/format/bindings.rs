//! What the names in an op's format refer to, and which parts of the op it has written so far.

use toy_decl::{Argument, Arity, Group, OpDecl, Presence, PropertyKind, TypeGroup};

use super::syntax::{Kind, Node};
use super::{FormatError, Result, leak_text};

const DIRECTIVES: [&str; 13] = [
    "attr-dict",
    "attr-dict-with-keyword",
    "prop-dict",
    "operands",
    "results",
    "regions",
    "successors",
    "type",
    "qualified",
    "functional-type",
    "oilist",
    "custom",
    "ref",
];

pub(super) struct Bindings<'a> {
    pub(super) decl: &'a OpDecl,
    bound: Vec<Argument>,
}

impl<'a> Bindings<'a> {
    pub(super) fn new(decl: &'a OpDecl) -> Self {
        Self {
            decl,
            bound: Vec::new(),
        }
    }

    /// The part of the op that a variable or a simple directive stands for.
    pub(super) fn resolve(&self, node: &Node) -> Result<Argument> {
        match &node.kind {
            Kind::Variable(name) => match self.variable(node, name)? {
                Argument::Types(_) => Err(node
                    .error(format!(
                        "the result '{name}' can only be used inside 'type'"
                    ))
                    .with_help(format!("write 'type(${name})'"))),
                argument => Ok(argument),
            },
            Kind::Directive(name, arguments) => match *name {
                "attr-dict" | "attr-dict-with-keyword" => Ok(Argument::AttrDict),
                "prop-dict" => Ok(Argument::PropDict),
                "operands" => Ok(Argument::Operands(Group::All)),
                "regions" => Ok(Argument::Regions(Group::All)),
                "successors" => Ok(Argument::Successors(Group::All)),
                "type" => self.type_group(&arguments[0]).map(Argument::Types),
                "qualified" => match self.resolve(&arguments[0])? {
                    inner @ (Argument::Types(_) | Argument::Property(_)) => Ok(inner),
                    _ => Err(node.error("'qualified' takes an attribute or a 'type' directive")),
                },
                "results" => Err(node
                    .error("'results' can only be used inside 'type'")
                    .with_help("write 'type(results)'")),
                "ref" => Err(node.error("'ref' can only be an argument of a custom directive")),
                "functional-type" => Err(node.error("'functional-type' cannot be an argument")),
                _ => Err(self.unknown_directive(node, name)),
            },
            Kind::String(_) => Err(node
                .error("a string can only be an argument of a custom directive")
                .with_help("a literal goes in backticks")),
            _ => Err(node.error("expected a variable or a directive")),
        }
    }

    /// The argument of `type`, or one of those of `functional-type`.
    pub(super) fn type_group(&self, node: &Node) -> Result<TypeGroup> {
        let argument = match node.kind {
            Kind::Variable(name) => self.variable(node, name)?,
            Kind::Directive("results", _) => return Ok(TypeGroup::Results(Group::All)),
            _ => self.resolve(node)?,
        };
        match (argument, &node.kind) {
            (Argument::Operands(group), _) => Ok(TypeGroup::Operands(group)),
            (Argument::Types(group), Kind::Variable(_)) => Ok(group),
            _ => Err(node.error("expected an operand, a result, 'operands' or 'results'")),
        }
    }

    /// Resolves and binds an argument of a custom directive.
    pub(super) fn directive_argument(&mut self, node: &Node) -> Result<Argument> {
        match &node.kind {
            Kind::String(text) => Ok(Argument::String(leak_text(text))),
            Kind::Directive("ref", inner) => {
                let argument = self.resolve(&inner[0])?;
                if !self.is_bound(argument) {
                    let what = self.describe(argument);
                    return Err(
                        node.error(format!("{what} must be written before 'ref' refers to it"))
                    );
                }
                Ok(argument)
            }
            _ => {
                let argument = self.resolve(node)?;
                self.bind(node, argument)?;
                Ok(argument)
            }
        }
    }

    /// Records that the format writes `argument`, which it may do only once.
    pub(super) fn bind(&mut self, node: &Node, argument: Argument) -> Result {
        let overlaps = |&other: &Argument| {
            other == argument || other == whole(argument) || whole(other) == argument
        };
        if let Some(&other) = self.bound.iter().find(|other| overlaps(other)) {
            let (what, earlier) = (self.describe(argument), self.describe(other));
            return Err(node.error(if other == argument {
                format!("{what} is already written in the format")
            } else {
                format!("{what} overlaps with {earlier}")
            }));
        }
        self.bound.push(argument);
        Ok(())
    }

    /// Whether the format writes `argument`, alone or as part of a whole.
    pub(super) fn is_bound(&self, argument: Argument) -> bool {
        self.bound.contains(&argument) || self.bound.contains(&whole(argument))
    }

    /// Whether an op can be without `argument`.
    pub(super) fn may_be_absent(&self, argument: Argument) -> bool {
        match argument {
            Argument::Operands(Group::Declared(index))
            | Argument::Types(TypeGroup::Operands(Group::Declared(index))) => {
                self.decl.operands[usize::from(index)].arity != Arity::One
            }
            Argument::Types(TypeGroup::Results(Group::Declared(index))) => {
                self.decl.results[usize::from(index)].arity != Arity::One
            }
            Argument::Property(index) => {
                let property = &self.decl.properties[usize::from(index)];
                !matches!(property.presence, Presence::Required)
                    || matches!(property.kind, PropertyKind::Unit)
            }
            Argument::Successors(Group::Declared(index)) => {
                self.decl.successors[usize::from(index)].variadic
            }
            Argument::AttrDict | Argument::PropDict | Argument::String(_) => false,
            _ => true,
        }
    }

    /// Refuses a format that leaves out an operand, a region, a successor or `attr-dict`.
    pub(super) fn check_complete(&self, end: usize) -> Result {
        if !self.is_bound(Argument::AttrDict) {
            return Err(FormatError::new(end, "the format has no 'attr-dict'")
                .with_help("add 'attr-dict' where other attributes are to be written"));
        }
        let missing = self.variables().find(|&(_, argument)| {
            !matches!(argument, Argument::Property(_) | Argument::Types(_))
                && !self.is_bound(argument)
        });
        let Some((name, argument)) = missing else {
            return Ok(());
        };
        let error = FormatError::new(
            0,
            format!("the format leaves out {}", self.describe(argument)),
        );
        Err(error.with_help(match name {
            "" => format!("give it a name, or add {}", self.describe(whole(argument))),
            _ => format!("add '${name}'"),
        }))
    }

    /// Words for `argument` in a message.
    pub(super) fn describe(&self, argument: Argument) -> String {
        let (noun, all, group) = match argument {
            Argument::Operands(group) => ("operand", "operands", group),
            Argument::Regions(group) => ("region", "regions", group),
            Argument::Successors(group) => ("successor", "successors", group),
            Argument::Property(index) => ("attribute", "", Group::Declared(index)),
            Argument::Types(TypeGroup::Operands(group)) => {
                ("the type of operand", "type(operands)", group)
            }
            Argument::Types(TypeGroup::Results(group)) => {
                ("the type of result", "type(results)", group)
            }
            Argument::AttrDict => ("", "attr-dict", Group::All),
            Argument::PropDict => ("", "prop-dict", Group::All),
            Argument::String(text) => ("", text, Group::All),
        };
        match (group, self.name(argument)) {
            (Group::All, _) => format!("'{all}'"),
            (Group::Declared(index), "") => format!("{noun} #{index}"),
            (_, name) => format!("{noun} '{name}'"),
        }
    }

    /// The declared name of `argument`, or of the values whose types it is; it may be empty.
    pub(super) fn name(&self, argument: Argument) -> &'static str {
        let named = match argument {
            Argument::Types(TypeGroup::Operands(group)) => Argument::Operands(group),
            _ => argument,
        };
        self.variables()
            .find(|&(_, other)| other == named)
            .map_or("", |(name, _)| name)
    }

    /// Everything that a variable can name. A result stands for its type.
    fn variables(&self) -> impl Iterator<Item = (&'static str, Argument)> {
        fn numbered<T>(
            list: &'static [T],
            entry: fn(&T, u8) -> (&'static str, Argument),
        ) -> impl Iterator<Item = (&'static str, Argument)> {
            list.iter()
                .zip(0..=u8::MAX)
                .map(move |(item, index)| entry(item, index))
        }
        use Group::Declared;
        let decl = self.decl;
        numbered(decl.operands, |o, i| {
            (o.name, Argument::Operands(Declared(i)))
        })
        .chain(numbered(decl.properties, |p, i| {
            (p.name, Argument::Property(i))
        }))
        .chain(numbered(decl.results, |r, i| {
            (r.name, Argument::Types(TypeGroup::Results(Declared(i))))
        }))
        .chain(numbered(decl.regions, |r, i| {
            (r.name, Argument::Regions(Declared(i)))
        }))
        .chain(numbered(decl.successors, |s, i| {
            (s.name, Argument::Successors(Declared(i)))
        }))
    }

    fn variable(&self, node: &Node, name: &str) -> Result<Argument> {
        let found = self.variables().find(|&(other, _)| other == name);
        found.map(|(_, argument)| argument).ok_or_else(|| {
            let names: Vec<_> = self.variables().map(|(name, _)| name).collect();
            node.error(format!(
                "'{}' has no operand, attribute, result, region or successor named '{name}'",
                self.decl.name
            ))
            .with_candidates("$", name, &names)
        })
    }

    fn unknown_directive(&self, node: &Node, name: &str) -> FormatError {
        let error = node.error(format!("unknown directive '{name}'"));
        if self.variables().any(|(other, _)| other == name) {
            return error.with_help(format!("did you mean '${name}'?"));
        }
        error.with_candidates("", name, &DIRECTIVES)
    }
}

/// The directive that stands for `argument` and all its like.
fn whole(argument: Argument) -> Argument {
    match argument {
        Argument::Operands(_) => Argument::Operands(Group::All),
        Argument::Regions(_) => Argument::Regions(Group::All),
        Argument::Successors(_) => Argument::Successors(Group::All),
        Argument::Types(TypeGroup::Operands(_)) => Argument::Types(TypeGroup::Operands(Group::All)),
        Argument::Types(TypeGroup::Results(_)) => Argument::Types(TypeGroup::Results(Group::All)),
        other => other,
    }
}
