//! Expands loops, conditionals and multiclasses into defs.

use super::Evaluator;
use super::check::Check;
use super::record::Prototype;
use super::substitute::Substitution;
use crate::source::Loc;
use crate::store::{FieldData, Kind, Layer, Name, RecordId, Term};
use crate::{Result, limits};

/// A statement, evaluated as far as it can be without the variables around it.
pub(super) enum Entry {
    Def(Prototype),
    Check(Check),
    Loop {
        loc: Loc,
        variable: Name,
        list: Term,
        body: Vec<Entry>,
    },
    If {
        loc: Loc,
        condition: Term,
        then: Vec<Entry>,
        otherwise: Vec<Entry>,
    },
}

/// One run through some entries.
pub(super) struct Expansion {
    pub with: Substitution,
    /// Whether all variables have values, so that loops and conditionals must be decided.
    pub is_final: bool,
    /// The `defm` to record in each def.
    pub defm: Option<Loc>,
    /// Where the results go; with `None` they are carried out at once.
    pub output: Option<Vec<Entry>>,
}

impl Evaluator {
    /// Hands an entry to the enclosing loop, conditional or multiclass, or else carries it out.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Result<()> {
        if let Some(gathered) = self.gathering.last_mut() {
            gathered.push(entry);
            return Ok(());
        }
        match entry {
            Entry::Def(def) => self.add_def(def),
            Entry::Check(check) => {
                let mut with = Substitution::new(check.loc);
                with.is_final = true;
                self.run_check(&check, &mut with)
            }
            Entry::Loop { loc, .. } | Entry::If { loc, .. } => {
                let mut expansion = Expansion {
                    with: Substitution::new(loc),
                    is_final: true,
                    defm: None,
                    output: None,
                };
                self.expand(&[entry], &mut expansion)
            }
        }
    }

    pub(super) fn expand(&mut self, entries: &[Entry], expansion: &mut Expansion) -> Result<()> {
        for entry in entries {
            let result = match entry {
                Entry::Def(def) => {
                    let mut def = def.clone();
                    def.locs.extend(expansion.defm);
                    self.spend(def.locs.len() + def.body.ancestors.len() / 8, def.locs[0])?;
                    def.name = self.substitute(&def.name, &mut expansion.with)?;
                    self.substitute_fields(&mut def.body.fields, &mut expansion.with)?;
                    for check in &mut def.checks {
                        *check = self.substitute_check(check, &mut expansion.with)?;
                    }
                    Some(Entry::Def(def))
                }
                Entry::Check(check) => Some(Entry::Check(
                    self.substitute_check(check, &mut expansion.with)?,
                )),
                Entry::Loop {
                    loc,
                    variable,
                    list,
                    body,
                } => self.expand_loop(*loc, *variable, list, body, expansion)?,
                Entry::If {
                    loc,
                    condition,
                    then,
                    otherwise,
                } => self.expand_if(*loc, condition, [then, otherwise], expansion)?,
            };
            match (result, &mut expansion.output) {
                (Some(entry), Some(output)) => output.push(entry),
                (Some(entry), None) => self.add_entry(entry)?,
                (None, _) => {}
            }
        }
        Ok(())
    }

    /// Expands a loop, or returns it if its list is still unknown.
    fn expand_loop(
        &mut self,
        loc: Loc,
        variable: Name,
        list: &Term,
        body: &[Entry],
        expansion: &mut Expansion,
    ) -> Result<Option<Entry>> {
        let list = self.controlling_value(list, loc, expansion)?;
        let Some(elements) = list.as_list() else {
            if expansion.is_final {
                return Err(self.error(
                    loc,
                    format!("the list could not be resolved: {}", self.excerpt(&list)),
                ));
            }
            return Ok(Some(Entry::Loop {
                loc,
                variable,
                body: self.expand_apart(body, loc, expansion)?,
                list,
            }));
        };
        // Loops that cannot end within the limit are refused before they start.
        let makes_records = expansion.output.is_none() && self.gathering.is_empty();
        let least = least_steps(elements.len(), body, makes_records);
        if least > limits::STEPS {
            self.spend(least, loc)?;
        }
        for element in elements {
            self.spend(1, loc)?;
            expansion.with.bind(variable, element.clone());
            self.expand(body, expansion)?;
            expansion.with.unbind_last();
        }
        Ok(None)
    }

    /// Expands one branch, or returns the conditional if its condition is still unknown.
    fn expand_if(
        &mut self,
        loc: Loc,
        condition: &Term,
        [then, otherwise]: [&[Entry]; 2],
        expansion: &mut Expansion,
    ) -> Result<Option<Entry>> {
        let condition = self.controlling_value(condition, loc, expansion)?;
        match condition.as_int() {
            Some(value) => self
                .expand(if value != 0 { then } else { otherwise }, expansion)
                .map(|()| None),
            None if expansion.is_final => Err(self.error(
                loc,
                format!(
                    "the condition could not be resolved: {}",
                    self.excerpt(&condition)
                ),
            )),
            None => {
                let (then, otherwise) = (
                    self.expand_apart(then, loc, expansion)?,
                    self.expand_apart(otherwise, loc, expansion)?,
                );
                Ok(Some(Entry::If {
                    loc,
                    condition,
                    then,
                    otherwise,
                }))
            }
        }
    }

    fn controlling_value(
        &mut self,
        term: &Term,
        loc: Loc,
        expansion: &mut Expansion,
    ) -> Result<Term> {
        self.spend(1, loc)?;
        let term = self.substitute(term, &mut expansion.with)?;
        let is_decided = term.as_list().is_some() || term.is_concrete();
        if is_decided || !expansion.is_final {
            return Ok(term);
        }
        let mut last_chance = Substitution::new(loc);
        last_chance.is_final = true;
        self.substitute(&term, &mut last_chance)
    }

    /// Expands the body of a loop or conditional that stays.
    fn expand_apart(
        &mut self,
        entries: &[Entry],
        loc: Loc,
        expansion: &mut Expansion,
    ) -> Result<Vec<Entry>> {
        let outer = expansion.output.replace(Vec::new());
        self.on_behalf_of(loc, |this| this.expand(entries, expansion))?;
        Ok(std::mem::replace(&mut expansion.output, outer).unwrap_or_default())
    }

    /// Runs `work` on each def among `entries`, as the current record.
    pub(super) fn amend_defs(
        &mut self,
        entries: Vec<Entry>,
        work: &impl Fn(&mut Self) -> Result<()>,
    ) -> Result<Vec<Entry>> {
        let amend = |entry| {
            Ok(match entry {
                Entry::Def(def) => Entry::Def(self.with_def(def, work)?),
                Entry::Check(_) => entry,
                Entry::Loop {
                    loc,
                    variable,
                    list,
                    body,
                } => Entry::Loop {
                    loc,
                    variable,
                    list,
                    body: self.amend_defs(body, work)?,
                },
                Entry::If {
                    loc,
                    condition,
                    then,
                    otherwise,
                } => Entry::If {
                    loc,
                    condition,
                    then: self.amend_defs(then, work)?,
                    otherwise: self.amend_defs(otherwise, work)?,
                },
            })
        };
        entries.into_iter().map(amend).collect()
    }

    fn add_def(&mut self, def: Prototype) -> Result<()> {
        let (loc, outer_uses) = (def.locs[0], self.uses.len());
        self.uses.extend(def.locs.iter().rev());
        let layer = self.store.layer(def.locs[def.locs.len() - 1]);
        let (name, renamed) = self.final_name(&def.name, layer, loc)?;
        let id = self.complete(def, name, renamed)?;
        self.check_resolved(id, loc)?;
        self.add_to_defsets(id, loc)?;
        self.uses.truncate(outer_uses);
        Ok(())
    }

    /// The name for a def, and the anonymous name that had to be replaced to make it unique.
    fn final_name(
        &mut self,
        term: &Term,
        layer: Layer,
        loc: Loc,
    ) -> Result<(Name, Option<(Name, Name)>)> {
        let mut with = Substitution::new(loc);
        with.is_final = true;
        loop {
            let resolved = self.substitute(term, &mut with)?;
            let Some(text) = resolved.as_str() else {
                return Err(self.error(
                    loc,
                    format!(
                        "the name of this def could not be resolved: {}",
                        self.excerpt(&resolved)
                    ),
                ));
            };
            let name = self.store.names.intern(text);
            let earlier = match anonymous_part(term) {
                Some(_) => self.store.defs.get(name, layer),
                None => self.store.defs.declared_in(name, layer),
            };
            match (earlier, anonymous_part(term)) {
                (None, _) if self.globals.declared_in(name, layer).is_some() => {
                    return Err(self.error(
                        loc,
                        format!("a global variable named '{text}' already exists"),
                    ));
                }
                (None, _) => return Ok((name, with.renamed)),
                (Some(_), Some(taken)) if with.renamed.is_none() => {
                    with.renamed = Some((taken, self.next_anonymous_name()))
                }
                (Some(&previous), _) => {
                    let previous = self
                        .store
                        .sources
                        .position(self.store.record(previous).locs[0]);
                    return Err(self
                        .error(loc, format!("def '{text}' is already defined"))
                        .with_note(previous, "the earlier definition is here"));
                }
            }
        }
    }

    fn check_resolved(&self, def: RecordId, loc: Loc) -> Result<()> {
        let body = &self.store.record(def).body;
        let names_own_bit = |bit: &Term| matches!(bit.kind(), Kind::BitOf(bits, _) if bits.as_variable().is_some_and(|name| body.field(name).is_some()));
        let is_resolved = |field: &&FieldData| match field.value.kind() {
            Kind::Bits(bits) => bits
                .iter()
                .all(|bit| bit.is_concrete() || names_own_bit(bit)),
            _ => field.value.is_concrete(),
        };
        let Some(field) = body
            .fields
            .iter()
            .find(|field| !field.lenient && !is_resolved(field))
        else {
            return Ok(());
        };
        let (name, def) = (self.text(field.name), self.store.describe_record(def));
        let error = self.error(
            loc,
            format!(
                "the value of '{name}' in '{def}' could not be resolved: {}",
                self.excerpt(&field.value)
            ),
        );
        Err(error.with_note(
            self.store.sources.position(field.loc),
            "the field is set here",
        ))
    }
}

/// A lower bound of the steps that `count` iterations over `body` take.
fn least_steps(count: usize, body: &[Entry], makes_records: bool) -> usize {
    if count == 0 {
        return 0;
    }
    let steps = body.iter().map(|entry| match entry {
        Entry::Def(_) if makes_records => limits::STEPS_PER_RECORD,
        Entry::Loop { list, body, .. } => {
            least_steps(list.as_list().map_or(0, <[_]>::len), body, makes_records)
        }
        _ => 0,
    });
    steps.fold(1, usize::saturating_add).saturating_mul(count)
}

/// The last anonymous name inside the name of a def.
fn anonymous_part(term: &Term) -> Option<Name> {
    let mut found = None;
    match term.kind() {
        Kind::AnonymousName(name) => found = Some(*name),
        kind => kind.for_each_child(|child| found = anonymous_part(child).or(found)),
    }
    found
}
