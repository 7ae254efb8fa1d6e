//! What identifiers and type names refer to.

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::record::Current;
use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{Kind, Name, RecordId, Term, Type};
use crate::syntax::ast::{Identifier, TypeSyntax};
use crate::{Error, Result};

/// How an identifier that is not a local variable is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// As a def or a global variable.
    Value,
    /// As its own spelling: in the name of a def, and to the right of a `#`.
    Name,
}

pub(super) enum Scope {
    Variables(FxHashMap<Name, Term>),
    /// The fields that the current record has so far.
    Fields,
}

impl Evaluator {
    /// Runs `work` in a new scope for variables.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.push(Scope::Variables(FxHashMap::default()));
        let result = work(self);
        self.scopes.pop();
        result
    }

    /// Gives `name` a value in the innermost scope for variables, or else globally.
    pub(super) fn define(&mut self, name: Identifier, value: Term) -> Result<()> {
        let innermost = self.scopes.iter_mut().rev().find_map(|scope| match scope {
            Scope::Variables(variables) => Some(variables),
            Scope::Fields => None,
        });
        match innermost.map(|variables| variables.insert(name.name, value.clone())) {
            None => self.define_global(name, value),
            Some(None) => Ok(()),
            Some(Some(_)) => Err(self.error(
                name.loc,
                format!(
                    "'{}' is already defined in this scope",
                    self.text(name.name)
                ),
            )),
        }
    }

    pub(super) fn define_global(&mut self, name: Identifier, value: Term) -> Result<()> {
        let layer = self.store.layer(name.loc);
        if self.store.defs.declared_in(name.name, layer).is_some()
            || self.globals.declared_in(name.name, layer).is_some()
        {
            return Err(self.error(
                name.loc,
                format!(
                    "a def or global variable named '{}' already exists",
                    self.text(name.name)
                ),
            ));
        }
        self.globals.insert(name.name, layer, value);
        Ok(())
    }

    /// Defines the variable of a loop or of an operator such as `!foreach`, and returns it.
    pub(super) fn bind(&mut self, name: Identifier, ty: Type) -> Result<Term> {
        let variable = Term::new(Kind::Variable(self.store.names.fresh(name.name), ty));
        self.define(name, variable.clone())?;
        Ok(variable)
    }

    pub(super) fn look_up(&mut self, identifier: Identifier, mode: Mode) -> Result<Term> {
        let name = identifier.name;
        for scope in self.scopes.iter().rev() {
            let found = match scope {
                Scope::Variables(variables) => variables.get(&name).cloned(),
                Scope::Fields => self
                    .body()
                    .field(name)
                    .map(|field| Term::new(Kind::Variable(name, field.ty.clone()))),
            };
            if let Some(term) = found {
                return Ok(term);
            }
        }
        if mode == Mode::Name {
            return Ok(Term::string(self.text(name)));
        }
        for layer in self.store.layer(identifier.loc).search_order() {
            if let Some(&def) = self.store.defs.declared_in(name, layer) {
                return Ok(Term::new(Kind::Def(def)));
            }
            if let Some(value) = self.globals.declared_in(name, layer) {
                return Ok(value.clone());
            }
        }
        // A def may name itself. The cast waits until the def exists.
        if let Some(Current::Def(def)) = &self.current
            && def.name.as_str() == Some(self.text(name))
        {
            let (own_name, ty) = (
                def.name.clone(),
                Type::Record(def.body.parents.as_slice().into()),
            );
            return self.apply(
                Operator::Cast,
                vec![own_name],
                Some(ty.clone()),
                ty,
                identifier.loc,
            );
        }
        Err(self.undefined(identifier))
    }

    fn undefined(&self, Identifier { name, loc }: Identifier) -> Error {
        let text = self.text(name);
        if self.store.classes.contains(name) {
            return self.error(
                loc,
                format!(
                    "'{text}' is a class, not a value; write '{text}<...>' for an instance of it"
                ),
            );
        }
        let mut known: Vec<Name> = self
            .store
            .defs
            .names()
            .chain(self.globals.names())
            .collect();
        for scope in &self.scopes {
            match scope {
                Scope::Variables(variables) => known.extend(variables.keys()),
                Scope::Fields => known.extend(self.body().fields.iter().map(|field| field.name)),
            }
        }
        self.unknown(loc, "def or variable", text, known)
    }

    /// The error for a name that is not among the `known`. It offers the built-in file that declares
    /// the name, or else a near name.
    fn unknown(
        &self,
        loc: Loc,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = Name>,
    ) -> Error {
        let declares = |line: &str| {
            let rest = line.strip_prefix("def ").or(line.strip_prefix("class "));
            rest.and_then(|rest| rest.split([' ', '<', ':', ';', '{']).next()) == Some(name)
        };
        let message = format!("unknown {what} '{name}'");
        match (self.built_in.iter()).find(|(_, text)| text.lines().any(declares)) {
            Some((path, _)) => {
                self.error(loc, format!("{message}; include \"{path}\" declares it"))
            }
            None => (self.error(loc, message))
                .with_suggestion(name, known.into_iter().map(|name| self.text(name))),
        }
    }

    pub(super) fn class(&self, Identifier { name, loc }: Identifier) -> Result<RecordId> {
        self.store
            .classes
            .get(name, self.store.layer(loc))
            .copied()
            .ok_or_else(|| {
                let text = self.text(name);
                if self.store.defs.contains(name) {
                    self.error(loc, format!("'{text}' is a def, not a class"))
                } else if self.multiclasses.contains(name) {
                    self.error(
                        loc,
                        format!("'{text}' is a multiclass; instantiate it with 'defm'"),
                    )
                } else {
                    self.unknown(loc, "class", text, self.store.classes.names())
                }
            })
    }

    pub(super) fn ty(&self, syntax: &TypeSyntax) -> Result<Type> {
        Ok(match syntax {
            TypeSyntax::Bit => Type::Bit,
            TypeSyntax::Bits(width) => Type::Bits(*width),
            TypeSyntax::Int => Type::Int,
            TypeSyntax::String => Type::String,
            TypeSyntax::Dag => Type::Dag,
            TypeSyntax::List(element) => Type::list_of(self.ty(element)?),
            TypeSyntax::Named(Identifier { name, loc }) => {
                let class = self.store.classes.get(*name, self.store.layer(*loc));
                match (self.type_aliases.get(name), class) {
                    (Some(ty), _) => ty.clone(),
                    (None, Some(&class)) => Type::class(class),
                    (None, None) => {
                        let declared = self
                            .store
                            .classes
                            .names()
                            .chain(self.type_aliases.keys().copied())
                            .map(|name| self.text(name));
                        let known = declared.chain(["bit", "code", "dag", "int", "string", "let"]);
                        let text = self.text(*name);
                        return Err(self
                            .error(*loc, format!("unknown type '{text}'"))
                            .with_suggestion(text, known));
                    }
                }
            }
        })
    }
}
