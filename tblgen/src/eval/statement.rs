//! Evaluates statements.

use std::rc::Rc;

use super::expand::{Entry, Expansion};
use super::record::{Current, Prototype};
use super::scope::Mode;
use super::template::bind_arguments;
use super::{ClassExtras, Evaluator};
use crate::Result;
use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{Body, FieldData, Kind, Name, RecordData, RecordId, Term, Type};
use crate::syntax::ast::{
    BodyItem, Domain, Expression, Header, Identifier, Parent, Statement, TypeSyntax,
};

pub(super) struct Multiclass {
    parameters: Vec<FieldData>,
    /// The variable `Multiclass::NAME`.
    name_variable: Name,
    entries: Vec<Entry>,
}

/// An open `defset` and the defs made in it so far.
pub(super) struct Defset {
    element_type: Type,
    defs: Vec<Term>,
}

impl Evaluator {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        statements
            .iter()
            .try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Class { header, body } => self.define_class(header, body),
            Statement::Def {
                loc,
                name,
                parents,
                body,
            } => {
                let anonymous = name.is_none();
                let name = self.record_name(name.as_ref())?;
                let def = Prototype {
                    name,
                    anonymous,
                    locs: vec![*loc],
                    body: Body::default(),
                    checks: Vec::new(),
                };
                let def = self.with_def(def, |this| this.fill(parents, body))?;
                self.add_entry(Entry::Def(def))
            }
            Statement::Multiclass { header, body } => self.define_multiclass(header, body),
            Statement::Defm { loc, name, parents } => self.defm(*loc, name.as_ref(), parents),
            Statement::Defset { ty, name, body } => self.defset(ty, *name, body),
            Statement::Deftype { name, ty } => self.deftype(*name, ty),
            Statement::Defvar(name, value) => {
                let value = self.value(value)?;
                self.define(*name, value)
            }
            Statement::Check(syntax) => {
                let check = self.evaluate_check(syntax)?;
                self.add_entry(Entry::Check(check))
            }
            Statement::Let { assignments, body } => {
                let outer = self.overrides.len();
                for assignment in assignments {
                    let assignment = self.evaluate_assignment(assignment)?;
                    self.overrides.push(Rc::new(assignment));
                }
                self.scoped(|this| this.statements(body))?;
                self.overrides.truncate(outer);
                Ok(())
            }
            Statement::Foreach {
                variable,
                domain,
                body,
            } => self.foreach(*variable, domain, body),
            Statement::If {
                condition,
                then,
                otherwise,
            } => {
                let (loc, condition) = (condition.loc, self.value(condition)?);
                self.expect(&condition, &Type::Int, "the condition", loc)?;
                let (then, otherwise) = (self.gather(then)?, self.gather(otherwise)?);
                self.add_entry(Entry::If {
                    loc,
                    condition,
                    then,
                    otherwise,
                })
            }
        }
    }

    /// Evaluates statements in a scope of their own, and holds back what they define.
    fn gather(&mut self, statements: &[Statement]) -> Result<Vec<Entry>> {
        self.gathering.push(Vec::new());
        self.scoped(|this| this.statements(statements))?;
        Ok(self.gathering.pop().unwrap_or_default())
    }

    fn require_top_level(&self, keyword: &str, loc: Loc) -> Result<()> {
        if self.gathering.is_empty() {
            return Ok(());
        }
        Err(self.error(
            loc,
            format!("'{keyword}' is not allowed inside 'multiclass', 'foreach' or 'if'"),
        ))
    }

    fn define_class(&mut self, header: &Header, items: &[BodyItem]) -> Result<()> {
        self.require_top_level("class", header.name.loc)?;
        let id = self.declare_class(header.name)?;
        let prefix = format!("{}:", self.text(header.name.name));
        self.scoped(|this| {
            let (name_variable, name) = this.declare_name(&prefix, header.name.loc)?;
            this.class_extras.insert(
                id,
                Rc::new(ClassExtras {
                    name_variable,
                    checks: Vec::new(),
                }),
            );
            this.current = Some(Current::Class { id, name });
            for declaration in &header.parameters {
                let parameter = this.declare_parameter(&prefix, declaration)?;
                this.store.record_mut(id).parameters.push(parameter);
            }
            this.fill(&header.parents, items)?;
            this.current = None;
            Ok(())
        })
    }

    /// A new empty class, or the one that an earlier `class Name;` declared.
    fn declare_class(&mut self, Identifier { name, loc }: Identifier) -> Result<RecordId> {
        if self.type_aliases.contains_key(&name) {
            return Err(self.error(
                loc,
                format!("a type named '{}' already exists", self.text(name)),
            ));
        }
        let layer = self.store.layer(loc);
        if let Some(&id) = self.store.classes.declared_in(name, layer) {
            let RecordData {
                parameters,
                body,
                locs,
                ..
            } = self.store.record(id);
            if !(parameters.is_empty() && body.fields.is_empty() && body.parents.is_empty()) {
                let error = self.error(
                    loc,
                    format!("class '{}' is already defined", self.text(name)),
                );
                return Err(error.with_note(
                    self.store.sources.position(locs[0]),
                    "the earlier definition is here",
                ));
            }
            self.store.record_mut(id).locs = vec![loc];
            return Ok(id);
        }
        let id = RecordId(self.store.records.len() as u32);
        self.store.records.push(RecordData {
            name,
            is_class: true,
            anonymous: false,
            locs: vec![loc],
            parameters: Vec::new(),
            body: Body::default(),
        });
        self.store.classes.insert(name, layer, id);
        Ok(id)
    }

    /// The name of a `def` or `defm`. In a multiclass, a written one starts with `NAME` unless it
    /// mentions it.
    fn record_name(&mut self, name: Option<&Expression>) -> Result<Term> {
        let Some(expression) = name else {
            return Ok(Term::new(Kind::AnonymousName(self.next_anonymous_name())));
        };
        let name = self.expression(expression, Mode::Name)?;
        self.expect(&name, &Type::String, "the name", expression.loc)?;
        self.qualify(name, expression.loc)
    }

    fn qualify(&mut self, name: Term, loc: Loc) -> Result<Term> {
        match self.multiclass_name.clone() {
            Some(prefix) if !name.mentions(&|term| *term == prefix) => self.apply(
                Operator::StrConcat,
                vec![prefix, name],
                None,
                Type::String,
                loc,
            ),
            _ => Ok(name),
        }
    }

    fn define_multiclass(&mut self, header: &Header, body: &[Statement]) -> Result<()> {
        let Identifier { name, loc } = header.name;
        self.require_top_level("multiclass", loc)?;
        let layer = self.store.layer(loc);
        if self.multiclasses.declared_in(name, layer).is_some() {
            return Err(self.error(
                loc,
                format!("multiclass '{}' is already defined", self.text(name)),
            ));
        }
        let prefix = format!("{}::", self.text(name));
        let multiclass = self.scoped(|this| {
            let (name_variable, own_name) = this.declare_name(&prefix, loc)?;
            this.multiclass_name = Some(own_name.clone());
            let parameters = header
                .parameters
                .iter()
                .map(|parameter| this.declare_parameter(&prefix, parameter))
                .collect::<Result<_>>()?;
            let mut entries = Vec::new();
            for parent in &header.parents {
                entries.extend(this.expand_multiclass(parent, &own_name, None)?);
            }
            entries.extend(this.gather(body)?);
            this.multiclass_name = None;
            Ok(Multiclass {
                parameters,
                name_variable,
                entries,
            })
        })?;
        self.multiclasses.insert(name, layer, Rc::new(multiclass));
        Ok(())
    }

    fn expand_multiclass(
        &mut self,
        parent: &Parent,
        name: &Term,
        defm: Option<Loc>,
    ) -> Result<Vec<Entry>> {
        let loc = parent.name.loc;
        let Some(multiclass) = self
            .multiclasses
            .get(parent.name.name, self.store.layer(loc))
            .cloned()
        else {
            let text = self.text(parent.name.name);
            if self.store.classes.contains(parent.name.name) {
                return Err(self.error(
                    loc,
                    format!("'{text}' is a class, not a multiclass; instantiate it with 'def'"),
                ));
            }
            let known = self.multiclasses.names().map(|name| self.text(name));
            return Err(self
                .error(loc, format!("unknown multiclass '{text}'"))
                .with_suggestion(text, known));
        };
        let arguments = self.arguments(parent, &multiclass.parameters)?;
        let mut with = bind_arguments(&multiclass.parameters, &arguments, loc);
        with.bind(multiclass.name_variable, name.clone());
        let is_final = self.multiclass_name.is_none() && self.gathering.is_empty();
        let mut expansion = Expansion {
            with,
            is_final,
            defm,
            output: Some(Vec::new()),
        };
        self.on_behalf_of(loc, |this| this.expand(&multiclass.entries, &mut expansion))?;
        Ok(expansion.output.unwrap_or_default())
    }

    fn defm(&mut self, loc: Loc, name: Option<&Expression>, parents: &[Parent]) -> Result<()> {
        let mut prefix = self.record_name(name)?;
        if name.is_none() {
            prefix = self.qualify(prefix, loc)?;
        }
        // The multiclasses come first. The classes after them apply to every def that those make.
        let is_class = |parent: &Parent| self.store.classes.contains(parent.name.name);
        let (multiclasses, classes) = parents.split_at(
            1 + parents[1..]
                .iter()
                .take_while(|parent| !is_class(parent))
                .count(),
        );
        let mut entries = Vec::new();
        for parent in multiclasses {
            entries.extend(self.expand_multiclass(parent, &prefix, Some(parent.name.loc))?);
        }
        for parent in classes {
            let (class, arguments) = self.class_use(parent)?;
            entries = self.amend_defs(entries, &|this| {
                this.inherit(class, &arguments, parent.name.loc)
            })?;
        }
        self.amend_defs(entries, &Self::apply_overrides)?
            .into_iter()
            .try_for_each(|entry| self.add_entry(entry))
    }

    fn foreach(&mut self, variable: Identifier, domain: &Domain, body: &[Statement]) -> Result<()> {
        let (mut list, loc) = match domain {
            Domain::List(list) => (self.value(list)?, list.loc),
            Domain::Ranges(ranges) => (self.range_list(ranges)?, ranges[0].first.loc),
        };
        if matches!(list.kind(), Kind::Int(_)) {
            list = Term::list(vec![list], Type::Int);
        }
        let Some(element_type) = self.store.type_of(&list).element().cloned() else {
            return Err(self.error(
                loc,
                format!("expected a list or a range, found {}", self.describe(&list)),
            ));
        };
        let (variable, body) =
            self.scoped(|this| Ok((this.bind(variable, element_type)?, this.gather(body)?)))?;
        let variable = variable.as_variable().expect("`bind` makes a variable");
        self.add_entry(Entry::Loop {
            loc,
            variable,
            list,
            body,
        })
    }

    fn defset(&mut self, ty: &TypeSyntax, name: Identifier, body: &[Statement]) -> Result<()> {
        self.require_top_level("defset", name.loc)?;
        let Some(element_type) = self.ty(ty)?.element().cloned() else {
            return Err(self.error(name.loc, "the type of a defset must be a list"));
        };
        self.defsets.push(Defset {
            element_type,
            defs: Vec::new(),
        });
        self.statements(body)?;
        let Defset { element_type, defs } = self.defsets.pop().expect("the defset is still open");
        self.define_global(name, Term::list(defs, element_type))
    }

    pub(super) fn add_to_defsets(&mut self, def: RecordId, loc: Loc) -> Result<()> {
        for index in 0..self.defsets.len() {
            let def = Term::new(Kind::Def(def));
            self.spend(1, loc)?;
            self.expect(
                &def,
                &self.defsets[index].element_type,
                "a member of the defset",
                loc,
            )?;
            self.defsets[index].defs.push(def);
        }
        Ok(())
    }

    fn deftype(&mut self, Identifier { name, loc }: Identifier, ty: &TypeSyntax) -> Result<()> {
        let ty = self.ty(ty)?;
        if matches!(ty, Type::Record(_)) {
            return Err(self.error(loc, "'deftype' cannot name a class"));
        }
        if self.store.classes.contains(name) || self.type_aliases.insert(name, ty).is_some() {
            return Err(self.error(
                loc,
                format!("a type named '{}' already exists", self.text(name)),
            ));
        }
        Ok(())
    }
}
