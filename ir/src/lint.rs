//! Mistakes in declarations that show only once their constants are parsed and their constraints
//! compared. Each function finds what is certainly wrong, and says it in words.

use crate::constraint::{Subject, accepts};
use crate::decl::{
    ArgumentMatch, Arity, AttrClass, Expression, Guard, Literal, OpDecl, OpMatch, ParametricDecl,
    Part, PatternDecl, Predicate, Presence, TypeClass, ValueDecl, ValueMatch,
};
use crate::text::parametric::default_of;
use crate::{Attr, Context, Parameter};

/// Why something is wrong, if it is.
type Verdict = Result<(), String>;

/// The first default of the op that cannot be read, or that its own constraint refuses.
pub fn op(context: &Context, decl: &OpDecl) -> Verdict {
    decl.properties.iter().try_for_each(|property| {
        let (Presence::Default(text) | Presence::OptionalDefault(text)) = property.presence else {
            return Ok(());
        };
        let (name, constraint) = (property.name, &property.constraint);
        let fault = |why| format!("bad default for '{name}' of '{}': {why}", decl.name);
        let value = parse(context, text).map_err(fault)?;
        if accepts(context, &constraint.predicate, Subject::Attr(value)) {
            return Ok(());
        }
        Err(fault(format!("'{text}' is not {}", constraint.summary)))
    })
}

/// The first default of the type or attribute that cannot be read.
pub fn parametric(context: &Context, decl: &ParametricDecl) -> Verdict {
    decl.parameters
        .iter()
        .try_for_each(|parameter| match parameter.presence {
            Presence::Default(text) if default_of(context, parameter) == Parameter::Absent => {
                Err(format!(
                    "bad default for '{}' of '{}': '{text}' cannot be read",
                    parameter.name, decl.name
                ))
            }
            _ => Ok(()),
        })
}

/// Why the pattern can never match, or never build its result.
pub fn pattern(context: &Context, decl: &PatternDecl) -> Verdict {
    let mut lint = PatternLint {
        context,
        known: Vec::new(),
    };
    let fault = |why| format!("the pattern can never match: {why}");
    lint.op(&decl.root).map_err(fault)?;
    decl.guards
        .iter()
        .try_for_each(|guard| lint.guard(guard))
        .map_err(fault)?;
    (decl.computations.iter().chain(decl.all_steps())).try_for_each(|step| match step.expression {
        Expression::Attr(text) | Expression::Type(text) => parse(context, text)
            .map(drop)
            .map_err(|why| format!("the pattern cannot build its result: {why}")),
        _ => Ok(()),
    })
}

fn parse(context: &Context, text: Literal) -> Result<Attr, String> {
    Attr::parse(context, text)
        .map_err(|error| format!("'{text}' cannot be read: {}", error.message()))
}

struct PatternLint<'a> {
    context: &'a Context,
    /// What each variable is known to satisfy.
    known: Vec<(u16, Predicate)>,
}

impl PatternLint<'_> {
    fn op(&mut self, pattern: &OpMatch) -> Verdict {
        let Some(op) = self.context.op_kind(pattern.name).map(|kind| kind.decl()) else {
            return Ok(());
        };
        let group = |index: u8| op.operands.get(usize::from(index));
        let property = |index: u8| op.properties.get(usize::from(index));
        pattern
            .arguments
            .iter()
            .try_for_each(|argument| match *argument {
                ArgumentMatch::Operand(index, ref value) if let Some(group) = group(index) => {
                    self.value(op, group, value)
                }
                ArgumentMatch::Either(index, ref first, ref second)
                    if let Some((left, right)) = group(index).zip(group(index + 1)) =>
                {
                    let known = self.known.len();
                    let mut order = |first, second| {
                        let verdict = self
                            .value(op, left, first)
                            .and(self.value(op, right, second));
                        self.known.truncate(known);
                        verdict
                    };
                    order(first, second).or(order(second, first))
                }
                ArgumentMatch::Variadic(index, values, _) if let Some(group) = group(index) => {
                    if group.arity == Arity::Optional && values.len() > 1 {
                        return Err(format!(
                            "'{}' of '{}' is one value at most",
                            group.name, op.name
                        ));
                    }
                    values
                        .iter()
                        .try_for_each(|value| self.value(op, group, value))
                }
                ArgumentMatch::Property(index, test, variable)
                    if let Some(property) = property(index) =>
                {
                    let (name, constraint) = (property.name, property.constraint);
                    self.require(test, constraint.predicate, variable)
                        .map_err(|why| {
                            format!(
                                "'{name}' of '{}' is {}, and {why}",
                                op.name, constraint.summary
                            )
                        })
                }
                ArgumentMatch::Absent(index)
                    if let Some(property) = property(index)
                        && matches!(
                            property.presence,
                            Presence::Required | Presence::Default(_)
                        ) =>
                {
                    Err(format!(
                        "'{}' of '{}' is never absent",
                        property.name, op.name
                    ))
                }
                _ => Ok(()),
            })
    }

    fn value(&mut self, op: &OpDecl, group: &ValueDecl, pattern: &ValueMatch) -> Verdict {
        let constraint = group.constraint;
        let fault = |why| {
            format!(
                "'{}' of '{}' is {}, and {why}",
                group.name, op.name, constraint.summary
            )
        };
        match *pattern {
            // A group that may be empty satisfies any constraint.
            ValueMatch::Any(..) if group.arity != Arity::One => Ok(()),
            ValueMatch::Any(test, variable) => self
                .require(test, constraint.predicate, variable)
                .map_err(fault),
            ValueMatch::Constant(test, variable) => self.require(test, Predicate::True, variable),
            ValueMatch::DefinedBy(inner) => {
                let results = self
                    .context
                    .op_kind(inner.name)
                    .map(|kind| kind.decl().results);
                let is_other = |result: &ValueDecl| {
                    self.excludes(&result.constraint.predicate, &constraint.predicate)
                };
                if results.is_some_and(|results| results.iter().all(is_other)) {
                    return Err(fault(format!("'{}' has no such result", inner.name)));
                }
                self.op(inner)
            }
        }
    }

    fn guard(&mut self, guard: &Guard) -> Verdict {
        match *guard {
            Guard::Holds(test, variable) if self.known.iter().any(|known| known.0 == variable) => {
                self.require(test, Predicate::True, Some(variable))
            }
            Guard::All(guards) => guards.iter().try_for_each(|guard| self.guard(guard)),
            Guard::Any([]) => Err("a condition is always false".to_owned()),
            _ => Ok(()),
        }
    }

    /// Checks that something that satisfies `declared`, and is `variable`, can satisfy `test`.
    fn require(&mut self, test: Predicate, declared: Predicate, variable: Option<u16>) -> Verdict {
        if let Predicate::Equals(text) = test {
            parse(self.context, text)?;
        }
        let earlier = self.known.iter().filter(|known| Some(known.0) == variable);
        let mut facts = earlier.map(|known| known.1).chain([declared]);
        if facts.any(|fact| self.excludes(&fact, &test) || self.excludes(&fact, &declared)) {
            return Err(match test {
                Predicate::Equals(text) => format!("'{text}' is not"),
                _ => "a constraint on it asks for something else".to_owned(),
            });
        }
        self.known.extend(
            variable
                .into_iter()
                .flat_map(|it| [(it, test), (it, declared)]),
        );
        Ok(())
    }

    /// Whether nothing can satisfy both.
    fn excludes(&self, left: &Predicate, right: &Predicate) -> bool {
        use Predicate::*;
        match (*left, *right) {
            (Any(options), other) | (other, Any(options)) => {
                options.iter().all(|it| self.excludes(it, &other))
            }
            (All(parts), other) | (other, All(parts)) => {
                parts.iter().any(|it| self.excludes(it, &other))
            }
            (Equals(text), other) | (other, Equals(text)) => {
                // The text of a type also spells the attribute that holds it.
                let Ok(attr) = parse(self.context, text) else {
                    return false;
                };
                let subjects = attr.as_type(self.context).map(Subject::Type).into_iter();
                let is_about_a_value = matches!(
                    other,
                    InRange(crate::decl::Measure::Uses, ..) | Part(self::Part::Splat, _) | Not(_)
                );
                let mut subjects = subjects.chain([Subject::Attr(attr)]);
                !is_about_a_value && !subjects.any(|subject| accepts(self.context, &other, subject))
            }
            (Type(a), Type(b)) => {
                family(a).zip(family(b)).is_some_and(|(a, b)| a != b)
                    || is_signedness(a) && is_signedness(b) && a != b
            }
            (Attr(a), Attr(b)) => attr_family(a)
                .zip(attr_family(b))
                .is_some_and(|(a, b)| a != b),
            (Named(a), Named(b)) => a != b,
            (Named(_) | Attr(_), Type(_)) | (Type(_), Named(_) | Attr(_)) => true,
            (InRange(a, low, high), InRange(b, from, to)) => a == b && (high < from || to < low),
            (Part(a, first), Part(b, second)) => {
                a == b
                    && matches!(
                        a,
                        self::Part::ElementType | self::Part::TypeOf | self::Part::HeldType
                    )
                    && self.excludes(first, second)
            }
            _ => false,
        }
    }
}

/// The widest class that holds this one, where those do not overlap.
fn family(class: TypeClass) -> Option<TypeClass> {
    use TypeClass::*;
    Some(match class {
        Shaped | StaticShape => return Option::None,
        SignlessInteger | SignedInteger | UnsignedInteger => Integer,
        ScalableVector => Vector,
        StridedMemRef | IdentityMemRef => MemRef,
        other => other,
    })
}

fn is_signedness(class: TypeClass) -> bool {
    class != TypeClass::Integer && family(class) == Some(TypeClass::Integer)
}

fn attr_family(class: AttrClass) -> Option<AttrClass> {
    use AttrClass::*;
    Some(match class {
        Typed => return None,
        Bool => Integer,
        FlatSymbolRef => SymbolRef,
        DenseElements => Elements,
        other => other,
    })
}
