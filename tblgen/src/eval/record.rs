//! Builds classes and defs: inheritance, fields, `let`, and the completion of a def.

use std::rc::Rc;

use super::Evaluator;
use super::check::Check;
use super::scope::Scope;
use super::substitute::Substitution;
use super::template::bind_arguments;
use crate::source::Loc;
use crate::store::{Argument, Body, FieldData, Kind, Name, RecordData, RecordId, Term, Type};
use crate::syntax::ast::{Assignment, BodyItem, Declaration, Identifier, Parent};
use crate::{Result, limits};

/// The record whose text is being evaluated. A class is in the store, since it may mention itself.
pub(super) enum Current {
    Class { id: RecordId, name: Term },
    Def(Prototype),
}

/// A def that may still hold the variables of loops and of a multiclass.
#[derive(Clone)]
pub(super) struct Prototype {
    pub name: Term,
    pub anonymous: bool,
    pub locs: Vec<Loc>,
    pub body: Body,
    pub checks: Vec<Check>,
}

/// An evaluated `let`.
pub(super) struct Override {
    field: Identifier,
    /// The bits to set, least significant bit of the value first; empty for the whole field.
    bits: Vec<u32>,
    value: Term,
}

impl Evaluator {
    fn current(&self) -> &Current {
        self.current.as_ref().expect("a record is open")
    }

    pub(super) fn body(&self) -> &Body {
        match self.current() {
            Current::Class { id, .. } => &self.store.record(*id).body,
            Current::Def(def) => &def.body,
        }
    }

    fn body_mut(&mut self) -> &mut Body {
        match self.current.as_mut().expect("a record is open") {
            Current::Class { id, .. } => &mut self.store.record_mut(*id).body,
            Current::Def(def) => &mut def.body,
        }
    }

    fn add_checks(&mut self, checks: impl IntoIterator<Item = Check>) {
        match self.current.as_mut().expect("a record is open") {
            Current::Class { id, .. } => {
                let extras = self
                    .class_extras
                    .get_mut(id)
                    .expect("every class has extras");
                Rc::make_mut(extras).checks.extend(checks);
            }
            Current::Def(def) => def.checks.extend(checks),
        }
    }

    /// Runs `work` with `def` as the current record.
    pub(super) fn with_def(
        &mut self,
        def: Prototype,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Prototype> {
        self.current = Some(Current::Def(def));
        work(self)?;
        match self.current.take() {
            Some(Current::Def(def)) => Ok(def),
            _ => unreachable!("records do not nest"),
        }
    }

    /// Gives the current record its superclasses, then the enclosing `let`s, then its own items.
    pub(super) fn fill(&mut self, parents: &[Parent], items: &[BodyItem]) -> Result<()> {
        self.scopes.push(Scope::Fields);
        for parent in parents {
            let (class, arguments) = self.class_use(parent)?;
            self.inherit(class, &arguments, parent.name.loc)?;
        }
        self.apply_overrides()?;
        self.scoped(|this| items.iter().try_for_each(|item| this.body_item(item)))?;
        self.scopes.pop();
        Ok(())
    }

    fn body_item(&mut self, item: &BodyItem) -> Result<()> {
        match item {
            BodyItem::Declaration(declaration) => self.declare_field(declaration),
            BodyItem::Let(assignment) => {
                let assignment = self.evaluate_assignment(assignment)?;
                self.assign(&assignment)
            }
            BodyItem::Defvar(name, value) => {
                if self.body().field(name.name).is_some() {
                    return Err(self.error(
                        name.loc,
                        format!("'{}' is already the name of a field", self.text(name.name)),
                    ));
                }
                let value = self.value(value)?;
                self.define(*name, value)
            }
            BodyItem::Check(syntax) => {
                let check = self.evaluate_check(syntax)?;
                self.add_checks([check]);
                Ok(())
            }
        }
    }

    /// Makes `class` a superclass of the current record.
    pub(super) fn inherit(
        &mut self,
        class: RecordId,
        arguments: &[Argument],
        loc: Loc,
    ) -> Result<()> {
        let name = match self.current() {
            Current::Class { id, .. } if *id == class || self.store.inherits(class, *id) => {
                return Err(self.error(
                    loc,
                    format!(
                        "'{}' cannot inherit from itself",
                        self.store.record_name(*id)
                    ),
                ));
            }
            Current::Class { name, .. } | Current::Def(Prototype { name, .. }) => name.clone(),
        };
        if self.body().ancestors.contains(&class) {
            return Err(self.error(
                loc,
                format!("already a subclass of '{}'", self.store.record_name(class)),
            ));
        }
        let mut with = bind_arguments(&self.store.record(class).parameters, arguments, loc);
        with.bind(self.class_extras[&class].name_variable, name);
        let mut body = std::mem::take(self.body_mut());
        let checks =
            self.on_behalf_of(loc, |this| this.inherit_into(&mut body, class, &mut with))?;
        *self.body_mut() = body;
        self.add_checks(checks);
        Ok(())
    }

    /// Copies the fields and superclasses of `class` into `body`, and returns its checks.
    pub(super) fn inherit_into(
        &mut self,
        body: &mut Body,
        class: RecordId,
        with: &mut Substitution,
    ) -> Result<Vec<Check>> {
        let Body {
            mut fields,
            ancestors,
            ..
        } = self.store.record(class).body.clone();
        self.spend(ancestors.len() / 2, with.loc)?;
        self.substitute_fields(&mut fields, with)?;
        if body.fields.is_empty() {
            body.fields = fields;
        } else {
            for field in fields {
                match body.field_index(field.name) {
                    Some(index) => {
                        let old = &mut body.fields[index];
                        old.value = self.fit_field(old.name, &old.ty, &field.value, with.loc)?;
                        old.loc = field.loc;
                    }
                    None => body.fields.push(field),
                }
            }
        }
        self.check_field_count(body.fields.len(), with.loc)?;
        body.ancestors.extend(ancestors);
        body.ancestors.push(class);
        body.parents.push(class);
        let extras = self.class_extras[&class].clone();
        extras
            .checks
            .iter()
            .map(|check| self.substitute_check(check, with))
            .collect()
    }

    pub(super) fn substitute_fields(
        &mut self,
        fields: &mut [FieldData],
        with: &mut Substitution,
    ) -> Result<()> {
        self.spend(fields.len(), with.loc)?;
        for field in fields {
            if !field.value.is_concrete() {
                let value = self.substitute(&field.value, with)?;
                // Only numbers and lists change their form to suit a field.
                field.value = match field.ty {
                    Type::String | Type::Dag | Type::Record(_)
                        if !matches!(value.kind(), Kind::Int(_) | Kind::Bit(_)) =>
                    {
                        value
                    }
                    _ if value.is_same(&field.value) => value,
                    _ => self.fit_field(field.name, &field.ty, &value, field.loc)?,
                };
            }
        }
        Ok(())
    }

    /// `value` as the value of the field `name`.
    pub(super) fn fit_field(
        &mut self,
        name: Name,
        ty: &Type,
        value: &Term,
        loc: Loc,
    ) -> Result<Term> {
        self.coerce_for_field(value, ty, loc)?.ok_or_else(|| {
            self.error(
                loc,
                format!(
                    "'{}' has type '{}', and cannot be {}",
                    self.text(name),
                    self.store.show_type(ty),
                    self.describe(value)
                ),
            )
        })
    }

    fn check_field_count(&self, count: usize, loc: Loc) -> Result<()> {
        if count > limits::FIELDS {
            let message = format!(
                "a record has more than the limit of {} fields",
                limits::FIELDS
            );
            return Err(self.error(loc, message));
        }
        Ok(())
    }

    fn declare_field(&mut self, declaration: &Declaration) -> Result<()> {
        let Identifier { name, loc } = declaration.name;
        if self.text(name) == "NAME" {
            return Err(self.error(loc, "'NAME' is reserved for the name of the record"));
        }
        let ty = self.ty(&declaration.ty)?;
        // Declaring a field again resets its value, but not its type.
        let index = self.body().field_index(name).unwrap_or_else(|| {
            let fields = &mut self.body_mut().fields;
            fields.push(FieldData {
                name,
                ty,
                value: Term::unset(),
                loc,
                lenient: declaration.lenient,
            });
            fields.len() - 1
        });
        self.check_field_count(index + 1, loc)?;
        let value = declaration
            .value
            .as_ref()
            .map_or_else(|| Ok(Term::unset()), |value| self.value(value))?;
        self.set_field(index, &value, loc)
    }

    fn set_field(&mut self, index: usize, value: &Term, loc: Loc) -> Result<()> {
        let FieldData { name, ref ty, .. } = self.body().fields[index];
        if value.as_variable() == Some(name) {
            return Err(self.error(
                loc,
                format!("'{}' cannot be set to itself", self.text(name)),
            ));
        }
        let value = self.fit_field(name, &ty.clone(), value, loc)?;
        let field = &mut self.body_mut().fields[index];
        (field.value, field.loc) = (value, loc);
        Ok(())
    }

    pub(super) fn evaluate_assignment(&mut self, assignment: &Assignment) -> Result<Override> {
        let bits = match &assignment.bits[..] {
            [] => Vec::new(),
            ranges => self.bit_indices(ranges, limits::BITS_WIDTH as u32)?,
        };
        Ok(Override {
            field: assignment.name,
            bits,
            value: self.value(&assignment.value)?,
        })
    }

    pub(super) fn apply_overrides(&mut self) -> Result<()> {
        self.overrides
            .clone()
            .iter()
            .try_for_each(|assignment| self.assign(assignment))
    }

    fn assign(&mut self, assignment: &Override) -> Result<()> {
        let Identifier { name, loc } = assignment.field;
        let Some(index) = self.body().field_index(name) else {
            let owner = match self.current() {
                Current::Class { id, .. } => self.store.record_name(*id).to_owned(),
                Current::Def(def) => def
                    .name
                    .as_str()
                    .map_or_else(|| self.excerpt(&def.name), str::to_owned),
            };
            let known = self.body().fields.iter().map(|field| self.text(field.name));
            return Err(self
                .error(loc, format!("'{owner}' has no field '{}'", self.text(name)))
                .with_suggestion(self.text(name), known));
        };
        if assignment.bits.is_empty() {
            return self.set_field(index, &assignment.value, loc);
        }

        let Kind::Bits(old) = self.body().fields[index].value.kind() else {
            return Err(self.error(
                loc,
                format!("'{}' is not of a 'bits' type", self.text(name)),
            ));
        };
        let mut bits = old.clone();
        let mut assigned = vec![false; bits.len()];
        let value = self.fit_field(
            name,
            &Type::Bits(assignment.bits.len() as u32),
            &assignment.value,
            loc,
        )?;
        for (from, &to) in (0..).zip(&assignment.bits) {
            match assigned.get_mut(to as usize) {
                Some(seen @ false) => *seen = true,
                Some(_) => return Err(self.error(loc, format!("bit {to} is set twice"))),
                None => {
                    return Err(self.error(
                        loc,
                        format!("bit {to} is out of range for 'bits<{}>'", bits.len()),
                    ));
                }
            }
            bits[to as usize] = self.bit_of(&value, from);
        }
        let value = self.make(Kind::Bits(bits), loc)?;
        self.set_field(index, &value, loc)
    }

    /// Stores a def under `name`, resolves its fields against one another, and runs its checks.
    pub(super) fn complete(
        &mut self,
        def: Prototype,
        name: Name,
        renamed: Option<(Name, Name)>,
    ) -> Result<RecordId> {
        let Prototype {
            anonymous,
            locs,
            mut body,
            checks,
            ..
        } = def;
        let mut with = Substitution::new(locs[0]);
        let layer = self.store.layer(locs[locs.len() - 1]);
        self.spend(limits::STEPS_PER_RECORD, with.loc)?;
        let mut fields = std::mem::take(&mut body.fields);
        let id = RecordId(self.store.records.len() as u32);
        self.store.records.push(RecordData {
            name,
            is_class: false,
            anonymous,
            locs,
            parameters: Vec::new(),
            body,
        });

        (with.is_final, with.def, with.renamed) = (true, Some(id), renamed);
        if !checks.is_empty() || fields.iter().any(|field| !field.value.is_concrete()) {
            for field in fields.iter().filter(|field| !field.value.is_unset()) {
                with.bind_lazily(field.name, field.value.clone());
            }
            self.substitute_fields(&mut fields, &mut with)?;
        }
        self.store.record_mut(id).body.fields = fields;
        self.store.defs.insert(name, layer, id);
        checks
            .iter()
            .try_for_each(|check| self.run_check(check, &mut with))?;
        Ok(id)
    }
}
