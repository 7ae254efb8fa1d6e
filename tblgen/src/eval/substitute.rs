//! Replaces variables in terms, and computes whatever that makes computable.

use super::Evaluator;
use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{Argument, DagArgument, DagTerm, Kind, Name, Operation, RecordId, Term, Type};
use crate::{Result, limits};

/// Values for variables, and the circumstances in which they are put in.
pub(super) struct Substitution {
    /// Later bindings hide earlier ones.
    bindings: Vec<Binding>,
    /// Variables that an enclosing operator, such as `!foreach`, binds for itself.
    shadowed: Vec<Name>,
    /// Whether this is the last chance, so that whatever waits for more defs must decide now.
    pub is_final: bool,
    /// The def being completed, which may refer to itself before others can.
    pub def: Option<RecordId>,
    /// An anonymous name that turned out to be taken, and the one to use instead.
    pub renamed: Option<(Name, Name)>,
    /// Where errors go that have no better place.
    pub loc: Loc,
}

struct Binding {
    name: Name,
    value: Term,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Ready,
    /// The value may mention other variables of this substitution.
    Lazy,
    /// The value is being worked out, so a mention of it is a cycle and stays as it is.
    Busy,
}

impl Substitution {
    pub(super) fn new(loc: Loc) -> Self {
        Self {
            bindings: Vec::new(),
            shadowed: Vec::new(),
            is_final: false,
            def: None,
            renamed: None,
            loc,
        }
    }

    /// A substitution with no variables, in the same circumstances.
    pub(super) fn emptied(&self) -> Self {
        Self {
            bindings: Vec::new(),
            shadowed: Vec::new(),
            ..*self
        }
    }

    pub(super) fn bind(&mut self, name: Name, value: Term) {
        self.bindings.push(Binding {
            name,
            value,
            state: State::Ready,
        });
    }

    /// Binds a value that may mention the other variables: a default argument, or a field.
    pub(super) fn bind_lazily(&mut self, name: Name, value: Term) {
        let state = if value.is_concrete() {
            State::Ready
        } else {
            State::Lazy
        };
        self.bindings.push(Binding { name, value, state });
    }

    pub(super) fn unbind_last(&mut self) {
        self.bindings.pop();
    }

    fn find(&self, name: Name) -> Option<usize> {
        let mut rest = self.bindings.as_slice();
        while let [earlier @ .., binding] = rest {
            if binding.name.0 == name.0 {
                return (!self.shadowed.contains(&name)).then_some(earlier.len());
            }
            rest = earlier;
        }
        None
    }
}

impl Evaluator {
    /// Returns the very same term if nothing changes.
    pub(super) fn substitute(&mut self, term: &Term, with: &mut Substitution) -> Result<Term> {
        if term.is_concrete() {
            return Ok(term.clone());
        }
        self.spend(1, with.loc)?;
        if self.depth >= limits::SUBSTITUTION_DEPTH {
            let message = format!(
                "values depend on one another more deeply than the limit of {}",
                limits::SUBSTITUTION_DEPTH
            );
            return Err(self.error(with.loc, message));
        }
        self.depth += 1;
        let changed = self.substitute_parts(term, with);
        self.depth -= 1;
        Ok(changed?.unwrap_or_else(|| term.clone()))
    }

    /// The new term, or `None` if nothing changes.
    fn substitute_parts(&mut self, term: &Term, with: &mut Substitution) -> Result<Option<Term>> {
        Ok(Some(match term.kind() {
            Kind::Variable(name, _) => return self.variable(*name, with),
            Kind::Operation(operation) => return self.substitute_operation(operation, with),
            Kind::Bits(bits) => return self.substitute_bits(bits, with),
            Kind::Dag(dag) => return self.substitute_dag(dag, with),
            Kind::Instance(class, arguments, site) => {
                return self.substitute_instance(*class, arguments, site.0, with);
            }
            Kind::AnonymousName(name) if with.is_final => {
                let renamed = with.renamed.filter(|(old, _)| old == name);
                Term::string(self.text(renamed.map_or(*name, |(_, new)| new)))
            }
            Kind::List(elements, ty) => {
                let Some(elements) = self.substitute_each(elements, with)? else {
                    return Ok(None);
                };
                self.make(Kind::List(elements, ty.clone()), with.loc)?
            }
            Kind::BitOf(bits, index) => match self.substitute(bits, with)? {
                new if new.is_same(bits) => return Ok(None),
                new => self.bit_of(&new, *index),
            },
            Kind::FieldOf(record, name, ty) => match self.substitute(record, with)? {
                new if new.is_same(record) => return Ok(None),
                new => self.field_of(new, *name, ty.clone(), with.loc)?,
            },
            _ => return Ok(None),
        }))
    }

    fn variable(&mut self, name: Name, with: &mut Substitution) -> Result<Option<Term>> {
        let Some(index) = with.find(name) else {
            return Ok(None);
        };
        let binding = &mut with.bindings[index];
        let value = binding.value.clone();
        match binding.state {
            State::Ready => Ok(Some(value)),
            State::Busy => Ok(None),
            State::Lazy => {
                binding.state = State::Busy;
                let shadowed = std::mem::take(&mut with.shadowed);
                let value = self.substitute(&value, with)?;
                with.shadowed = shadowed;
                with.bindings[index] = Binding {
                    name,
                    value: value.clone(),
                    state: State::Ready,
                };
                Ok(Some(value))
            }
        }
    }

    fn substitute_each(
        &mut self,
        terms: &[Term],
        with: &mut Substitution,
    ) -> Result<Option<Vec<Term>>> {
        self.spend(terms.len(), with.loc)?;
        let mut changed = false;
        let mut results = Vec::with_capacity(terms.len());
        for term in terms {
            let result = self.substitute(term, with)?;
            changed |= !result.is_same(term);
            results.push(result);
        }
        Ok(changed.then_some(results))
    }

    fn substitute_bits(&mut self, bits: &[Term], with: &mut Substitution) -> Result<Option<Term>> {
        let mut results = Vec::with_capacity(bits.len());
        // Neighbouring bits usually come from one value, which is then substituted once.
        let mut previous: Option<(&Term, Term)> = None;
        for bit in bits {
            let (source, index) = match bit.kind() {
                Kind::BitOf(source, index) => (source, *index),
                _ => (bit, 0),
            };
            let value = match previous {
                Some((known, value)) if known.is_same(source) => value,
                _ => self.substitute(source, with)?,
            };
            let result = self.bit_of(&value, index);
            // In a def, a bit that refers to an unset bit of a field goes on naming that bit.
            results.push(if result.is_unset() && with.def.is_some() {
                bit.clone()
            } else {
                result
            });
            previous = Some((source, value));
        }
        self.make(Kind::Bits(results), with.loc).map(Some)
    }

    fn substitute_dag(&mut self, dag: &DagTerm, with: &mut Substitution) -> Result<Option<Term>> {
        let mut arguments = Vec::with_capacity(dag.arguments.len());
        for argument in &dag.arguments {
            arguments.push(DagArgument {
                value: self.substitute(&argument.value, with)?,
                ..*argument
            });
        }
        let operator = DagArgument {
            value: self.substitute(&dag.operator.value, with)?,
            ..dag.operator
        };
        self.make(
            Kind::Dag(DagTerm {
                operator,
                arguments,
                site: dag.site,
            }),
            with.loc,
        )
        .map(Some)
    }

    fn substitute_instance(
        &mut self,
        class: RecordId,
        old: &[Argument],
        loc: Loc,
        with: &mut Substitution,
    ) -> Result<Option<Term>> {
        let mut changed = false;
        let mut arguments = Vec::with_capacity(old.len());
        for argument in old {
            let value = self.substitute(&argument.value, with)?;
            changed |= !value.is_same(&argument.value);
            arguments.push(Argument { value, ..*argument });
        }
        // An argument that is stuck for good matters only if the class uses it.
        let waits = |argument: &Argument| {
            argument
                .value
                .mentions(&|term| term.as_variable().is_some())
        };
        if with.is_final && !arguments.iter().any(waits) {
            return self.instantiate(class, arguments, loc).map(Some);
        }
        changed
            .then(|| self.instance(class, arguments, loc))
            .transpose()
    }

    fn substitute_operation(
        &mut self,
        operation: &Operation,
        with: &mut Substitution,
    ) -> Result<Option<Term>> {
        let old = operation.operands.as_slice();
        let operator = operation.operator;
        let bound = operator.bound_operands();
        let mut operands = Vec::with_capacity(old.len());
        let mut changed = false;
        // Whether every condition so far is known to be false.
        let mut deciding = matches!(operator, Operator::If | Operator::Cond);
        while operands.len() < old.len() {
            let index = operands.len();
            let operand = if bound.start == bound.end {
                self.substitute(&old[index], with)?
            } else if bound.contains(&index) {
                old[index].clone()
            } else {
                let outer = with.shadowed.len();
                if index == old.len() - 1 {
                    with.shadowed
                        .extend(old[bound.clone()].iter().filter_map(Term::as_variable));
                }
                let operand = self.substitute(&old[index], with)?;
                with.shadowed.truncate(outer);
                operand
            };
            // Branches that are not taken are left alone: they may fail, or recurse for ever.
            match (operator, index, operand.as_int()) {
                (Operator::If, 0, Some(condition)) => {
                    return self
                        .substitute(&old[if condition != 0 { 1 } else { 2 }], with)
                        .map(Some);
                }
                (Operator::And, 0, Some(value @ 0)) | (Operator::Or, 0, Some(value @ -1)) => {
                    return Ok(Some(Term::int(value)));
                }
                (Operator::Cond, _, condition) if deciding && index % 2 == 0 => match condition {
                    Some(0) => {
                        changed |= !operand.is_same(&old[index]);
                        operands.extend([operand, old[index + 1].clone()]);
                        continue;
                    }
                    Some(_) => {
                        let value = self.substitute(&old[index + 1], with)?;
                        return Ok(Some(self.convert(&value, &operation.ty).unwrap_or(value)));
                    }
                    None => deciding = false,
                },
                _ => {}
            }
            changed |= !operand.is_same(&old[index]);
            operands.push(operand);
        }
        let waits_for_defs = matches!(
            operator,
            Operator::Cast | Operator::Exists | Operator::Instances
        );
        if !(changed || (waits_for_defs && with.is_final)) {
            return Ok(None);
        }
        let (type_operand, ty) = (operation.type_operand.clone(), operation.ty.clone());
        self.fold_or_defer(
            Operation {
                operator,
                operands,
                type_operand,
                ty,
                site: operation.site,
            },
            with,
        )
        .map(Some)
    }

    /// `record.name`, which is known once `record` is a def whose field is concrete.
    pub(super) fn field_of(
        &mut self,
        record: Term,
        name: Name,
        ty: Type,
        loc: Loc,
    ) -> Result<Term> {
        if let Some(def) = record.as_def() {
            match self.store.record(def).body.field(name) {
                Some(field) if field.value.is_concrete() => return Ok(field.value.clone()),
                Some(_) => {}
                None => {
                    let (def, field) = (self.store.describe_record(def), self.text(name));
                    return Err(self.error(
                        loc,
                        format!("cannot read '{def}.{field}' while '{def}' is being defined"),
                    ));
                }
            }
        }
        self.make(Kind::FieldOf(record, name, ty), loc)
    }
}
