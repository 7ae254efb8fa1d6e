//! `Pattern` records as matcher programs.

mod computed;
mod guard;
mod parts;
mod region;
mod result;
mod source;

use rustc_hash::{FxHashMap, FxHashSet};
use toy_decl::{
    Arity, AttrClass, Entity, Expression, LOWERING_SET, Origin, PatternDecl, Presence, Step,
    Variable,
};

use super::builder::{Builder, Site};
use super::{Op, Owner, Pattern, VariableKind, leak_all, leak_text};
use crate::{Dag, DagArgument, Error, Position, Record, Result, Value};

impl<'r> Builder<'r> {
    /// Adds each pattern to its file's dialect, if that has one.
    pub(super) fn add_patterns(&mut self) -> Result<()> {
        for record in self.records.defs_of("Pattern") {
            let item = self.item(record, "");
            let Some(home) = self.home(&item) else {
                continue;
            };
            let name = if record.is_anonymous() {
                ""
            } else {
                leak_text(record.name())
            };
            let site = Site::new(Owner::Pattern(name), &item);
            let compiler = Compiler {
                builder: self,
                site,
                names: Vec::new(),
                regions: Vec::new(),
                kinds: Vec::new(),
                attr_classes: FxHashMap::default(),
                steps: Vec::new(),
                computations: Vec::new(),
                is_computing: false,
                built: FxHashSet::default(),
                matched: 0,
                root_results: None,
            };
            let pattern = Pattern {
                decl: compiler.compile(record)?,
                item,
            };
            match home {
                Some(index) => self.model.dialects[index].patterns.push(pattern),
                None => self.model.patterns.push(pattern),
            }
        }
        Ok(())
    }
}

struct Compiler<'a, 'r> {
    builder: &'a mut Builder<'r>,
    site: Site,
    names: Vec<(&'r str, Variable)>,
    /// The names of the root's regions.
    regions: Vec<&'r str>,
    /// What each variable holds.
    kinds: Vec<VariableKind>,
    /// The builtin class of each attribute that the source ties to one.
    attr_classes: FxHashMap<Variable, AttrClass>,
    steps: Vec<Step>,
    computations: Vec<Step>,
    /// Whether new steps are computations, which run before anything is built.
    is_computing: bool,
    /// The variables that the other steps bind.
    built: FxHashSet<Variable>,
    /// How many ops the source matches.
    matched: i32,
    /// The variable for the root's results, if anything needs them.
    root_results: Option<Variable>,
}

/// An op that a dag names.
struct Named<'r> {
    record: Record<'r>,
    op: Op,
}

impl<'r> Compiler<'_, 'r> {
    fn compile(mut self, record: Record<'r>) -> Result<PatternDecl> {
        let dags = |field| {
            record
                .values(field)
                .into_iter()
                .filter_map(Value::as_dag)
                .collect::<Vec<_>>()
        };
        let dag = |field| record.get(field).and_then(Value::as_dag);
        let source =
            dag("sourcePattern").ok_or_else(|| record.error("a pattern needs a source"))?;
        let root_count = result_count(&self.named_op(source)?.op);
        let mut root = self.match_op(source)?;
        self.root_results = root.results;
        let guards = dags("constraints")
            .into_iter()
            .map(|dag| self.computing(|compiler| compiler.guard(dag)))
            .collect::<Result<Vec<_>>>()?;
        let replacements = self.results(&dags("resultPatterns"), root_count)?;
        for dag in dags("supplementalPatterns") {
            self.build(dag, None)?;
        }
        root.results = self.root_results;
        if self.kinds.len() > usize::from(Variable::MAX) {
            return Err(record.error(format!("a pattern has at most {} parts", Variable::MAX)));
        }
        let added = dag("benefitDelta").and_then(|dag| dag.arguments().next()?.value().as_int());
        let position = &self.site.position;
        let file = position
            .file()
            .name()
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or_default();
        Ok(PatternDecl {
            name: if record.is_anonymous() {
                ""
            } else {
                leak_text(record.name())
            },
            origin: Origin {
                file: leak_text(file),
                line: position.line() as u32,
            },
            set: leak_text(match record.string("set") {
                "" if record.is_a("Lowering") => [
                    LOWERING_SET,
                    root.name.split('.').next().unwrap_or_default(),
                ]
                .concat(),
                set => set.to_owned(),
            }),
            computations: leak_all(self.computations),
            benefit: self.matched.saturating_add(added.unwrap_or(0) as i32),
            variables: self.kinds.len() as Variable,
            root,
            guards: leak_all(guards),
            steps: leak_all(self.steps),
            replacements: leak_all(replacements),
        })
    }

    fn fresh(&mut self, kind: VariableKind) -> Variable {
        self.kinds.push(kind);
        (self.kinds.len() - 1) as Variable
    }

    fn step(&mut self, kind: VariableKind, expression: Expression) -> Variable {
        let result = self.fresh(kind);
        if self.is_computing {
            self.computations.push(Step { result, expression });
        } else {
            self.built.insert(result);
            self.steps.push(Step { result, expression });
        }
        result
    }

    /// The variable for the root's results.
    fn root(&mut self) -> Variable {
        let root = self
            .root_results
            .unwrap_or_else(|| self.fresh(VariableKind::Values));
        *self.root_results.insert(root)
    }

    /// Gives a name to what the results build.
    fn name(&mut self, name: &'r str, variable: Variable, position: Position) -> Result<()> {
        if self.find(name).is_some() {
            return Err(Error::new(position, format!("'${name}' is bound twice")));
        }
        self.names.extend((name != "_").then_some((name, variable)));
        Ok(())
    }

    fn kind(&self, variable: Variable) -> VariableKind {
        self.kinds[usize::from(variable)]
    }

    fn find(&self, name: &str) -> Option<Variable> {
        self.names
            .iter()
            .find(|known| known.0 == name)
            .map(|known| known.1)
    }

    /// The variable that `$name` refers to.
    fn lookup(&mut self, name: &str, position: Position) -> Result<Variable> {
        let whole = self
            .find(name)
            .or_else(|| self.find(name.rsplit_once("__")?.0));
        if self.is_computing && whole.is_some_and(|it| self.built.contains(&it)) {
            let message = format!(
                "'${name}' has no value until the program runs, so no constant can be computed from it"
            );
            return Err(Error::new(position, message));
        }
        if let Some(variable) = self.find(name) {
            return Ok(variable);
        }
        let numbered = name
            .rsplit_once("__")
            .and_then(|(name, index)| Some((self.find(name)?, index.parse().ok()?)));
        if let Some((variable, index)) = numbered {
            return Ok(self.step(VariableKind::Value, Expression::Nth(variable, index)));
        }
        let error = Error::new(position, format!("'${name}' is not bound by the pattern"));
        Err(error.with_suggestion(
            &format!("${name}"),
            self.names.iter().map(|known| format!("${}", known.0)),
        ))
    }

    fn named_op(&self, dag: Dag<'r>) -> Result<Named<'r>> {
        let found = dag
            .operator()
            .as_def()
            .and_then(|record| Some((record, *self.builder.ops.get(&record)?)));
        let Some((record, (dialect, index))) = found else {
            return Err(Error::new(
                dag.position(),
                format!(
                    "expected an op here, but found '{}'",
                    dag.operator().describe()
                ),
            ));
        };
        Ok(Named {
            record,
            op: self.builder.model.dialects[dialect].ops[index].clone(),
        })
    }

    /// The attribute that `value` spells for a property: a `ConstantAttr`, an enum's case, a string
    /// or a number. `None` if it is none of these.
    fn constant(
        &self,
        named: &Named<'r>,
        property: u8,
        argument: DagArgument<'r>,
    ) -> Result<Option<&'static str>> {
        let value = argument.value();
        let name = named.op.decl.properties[usize::from(property)].name;
        let declared = named
            .record
            .dag_arguments("arguments", "ins")?
            .into_iter()
            .find(|declared| declared.name() == Some(name));
        let declared = declared
            .and_then(|declared| declared.value().as_def())
            .map(|it| it.record("constraint").unwrap_or(it));
        let (attr, text) = match (value.as_def(), value.as_str(), value.as_int()) {
            (Some(record), ..) if record.is_a("ConstantAttr") => {
                (record.record("attr"), record.string("value").to_owned())
            }
            (Some(record), ..) if record.is_a("EnumCase") => {
                (declared, record.string("symbol").to_owned())
            }
            (_, Some(text), _) => (declared, text.to_owned()),
            (.., Some(number)) => (declared, number.to_string()),
            _ => return Ok(None),
        };
        let constant = attr
            .map(|attr| self.builder.constant_attr(attr, &text))
            .transpose();
        constant.map_err(|reason| {
            Error::new(
                argument.position(),
                format!("bad constant for '{name}': {reason}"),
            )
        })
    }
}

/// The operands and properties that `count` arguments of a dag stand for.
fn entities(op: &Op, count: usize, position: Position) -> Result<Vec<Entity>> {
    let is_needed = |entity: &Entity| match *entity {
        Entity::Property(index) => {
            let index = usize::from(index);
            matches!(op.decl.properties[index].presence, Presence::Required)
                && !op.properties[index].is_segment_sizes
        }
        _ => true,
    };
    let needed: Vec<Entity> = op.arguments.iter().copied().filter(is_needed).collect();
    match op.arguments.split_at_checked(count) {
        Some((given, rest)) if !rest.iter().any(is_needed) => Ok(given.to_vec()),
        _ if needed.len() == count => Ok(needed),
        _ => {
            let name = |entity: &Entity| match *entity {
                Entity::Property(index) => {
                    format!("${}", op.decl.properties[usize::from(index)].name)
                }
                Entity::Operand(index) | Entity::Result(index) => {
                    format!("${}", op.decl.operands[usize::from(index)].name)
                }
            };
            let names = op.arguments.iter().map(name).collect::<Vec<_>>().join(", ");
            let message = format!(
                "'{}' has {} arguments ({names}), but the pattern gives {count}",
                op.decl.name,
                op.arguments.len()
            );
            Err(Error::new(position, message))
        }
    }
}

/// How many results an op has, if that is fixed.
fn result_count(op: &Op) -> Option<usize> {
    op.decl
        .results
        .iter()
        .all(|group| group.arity == Arity::One)
        .then_some(op.decl.results.len())
}

fn kind_of_results(op: &Op) -> VariableKind {
    if result_count(op) == Some(1) {
        VariableKind::Value
    } else {
        VariableKind::Values
    }
}

/// Whether the dag's operator is the directive with this name.
fn is_directive(dag: Dag, name: &str) -> bool {
    dag.operator()
        .as_def()
        .is_some_and(|record| record.name() == name)
}

fn is_attr(kind: VariableKind) -> bool {
    matches!(kind, VariableKind::Attr | VariableKind::OptionalAttr)
}
