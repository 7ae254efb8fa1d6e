//! Turns statements into records, with the semantics of `llvm-tblgen`.
//!
//! Each expression is evaluated once, where it is written, into a term that may still hold
//! variables. Inheriting from a class, expanding a multiclass and running a loop all substitute
//! into such terms. References from one field to another are substituted last, when a def is
//! complete, which is why a `let` changes the fields that depend on it.

mod check;
mod convert;
mod expand;
mod expression;
mod fold;
mod fold_dag;
mod fold_list;
mod fold_string;
mod operation;
mod record;
mod scope;
mod statement;
mod substitute;
mod template;

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::source::Loc;
use crate::store::{Argument, Kind, Name, Namespace, RecordId, Store, Term, Type};
use crate::{Error, Note, Options, Origin, Records, Result, limits, syntax};
use check::Check;
use expand::Entry;
use record::{Current, Override};
use scope::Scope;
use statement::{Defset, Multiclass};

pub(crate) fn evaluate(
    name: String,
    path: Option<PathBuf>,
    bytes: &[u8],
    options: &Options,
) -> Result<Records> {
    let run = || {
        let (text, sources) = syntax::preprocess(name, path, bytes, options)?;
        let mut store = Store {
            sources,
            ..Store::default()
        };
        let statements = syntax::parse(&text, &store.sources, &mut store.names)?;
        let mut evaluator = Evaluator {
            store,
            built_in: options.built_in().copied().collect(),
            ..Evaluator::default()
        };
        evaluator.statements(&statements)?;
        Ok(Records {
            store: evaluator.store,
            dumps: evaluator.dumps,
        })
    };
    limits::on_deep_stack(run).map_err(|error| {
        Error::unlocated(format!("cannot start a thread to read TableGen: {error}"))
    })?
}

#[derive(Default)]
struct Evaluator {
    store: Store,
    dumps: Vec<Note>,
    /// The paths and texts of the built-in files, one of which the user may have left out.
    built_in: Vec<(&'static str, &'static str)>,

    /// What classes have beyond their records.
    class_extras: FxHashMap<RecordId, Rc<ClassExtras>>,
    multiclasses: Namespace<Rc<Multiclass>>,
    type_aliases: FxHashMap<Name, Type>,
    /// The names of top-level `defvar`s and of `defset`s.
    globals: Namespace<Term>,
    instances: FxHashMap<(RecordId, Vec<Argument>), RecordId>,
    anonymous_count: usize,

    scopes: Vec<Scope>,
    /// The class or def whose text is being evaluated.
    current: Option<Current>,
    /// The `NAME` of the multiclass whose text is being evaluated.
    multiclass_name: Option<Term>,
    /// What the open multiclass and then each open `foreach` and `if` have gathered.
    gathering: Vec<Vec<Entry>>,
    /// The assignments of the enclosing `let ... in` statements.
    overrides: Vec<Rc<Override>>,
    defsets: Vec<Defset>,

    /// The uses of classes and multiclasses that are being worked on, outermost first.
    uses: Vec<Loc>,
    depth: usize,
    steps: usize,
}

#[derive(Clone)]
struct ClassExtras {
    /// The variable `Class:NAME`.
    name_variable: Name,
    checks: Vec<Check>,
}

impl Evaluator {
    fn text(&self, name: Name) -> &str {
        self.store.names.text(name)
    }

    /// An error at `loc`, with notes on the uses that led there. A user cannot mend an embedded
    /// file, so the first position outside those leads.
    fn error(&self, loc: Loc, message: impl Into<String>) -> Error {
        const NOTES_AT_EACH_END: usize = 3;

        let mut trail: Vec<_> = std::iter::once(&loc)
            .chain(self.uses.iter().rev())
            .map(|&loc| self.store.sources.position(loc))
            .collect();
        trail.dedup_by(|outer, inner| {
            outer.line() == inner.line() && outer.file().name() == inner.file().name()
        });
        let lead = trail
            .iter()
            .position(|position| position.file().origin() != Origin::Embedded)
            .unwrap_or(0);
        let mut error = Error::new(trail[lead].clone(), message);
        if lead > 0 {
            error = error.with_note(trail[0].clone(), "raised here");
        }
        for (index, position) in trail.iter().enumerate().skip(lead + 1) {
            if index <= lead + NOTES_AT_EACH_END || index + NOTES_AT_EACH_END >= trail.len() {
                error = error.with_note(position.clone(), "instantiated from here");
            }
        }
        error
    }

    /// Runs `work` on behalf of the use at `loc`.
    fn on_behalf_of<T>(
        &mut self,
        loc: Loc,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.uses.len() >= limits::NESTING {
            return Err(self.error(
                loc,
                format!(
                    "class instantiations nest deeper than the limit of {}",
                    limits::NESTING
                ),
            ));
        }
        self.uses.push(loc);
        let result = work(self);
        self.uses.pop();
        result
    }

    /// Counts work against the limit.
    fn spend(&mut self, steps: usize, loc: Loc) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > limits::STEPS {
            return Err(self.error(
                loc,
                format!(
                    "evaluation takes more than the limit of {} steps",
                    limits::STEPS
                ),
            ));
        }
        Ok(())
    }

    /// Makes a term, unless it is past the limits.
    fn make(&mut self, kind: Kind, loc: Loc) -> Result<Term> {
        /// About what a node takes in memory, so that steps bound memory too.
        const BYTES_PER_STEP: usize = 64;

        let steps = match &kind {
            Kind::Text(text) => text.text.len() / BYTES_PER_STEP,
            Kind::Bits(terms) | Kind::List(terms, _) => terms.len(),
            Kind::Dag(dag) => dag.arguments.len(),
            _ => 0,
        };
        self.spend(steps + 1, loc)?;
        let term = Term::new(kind);
        if term.depth() > limits::NESTING {
            return Err(self.error(
                loc,
                format!("a value nests deeper than the limit of {}", limits::NESTING),
            ));
        }
        self.check_size(term.size(), loc)?;
        Ok(term)
    }

    fn check_size(&self, size: usize, loc: Loc) -> Result<()> {
        if size > limits::VALUE_SIZE {
            return Err(self.error(
                loc,
                format!(
                    "a value is larger than the limit of {} elements and bytes",
                    limits::VALUE_SIZE
                ),
            ));
        }
        Ok(())
    }

    /// A term and its type, cut short, for a message.
    fn describe(&self, term: &Term) -> String {
        let ty = self.store.type_of(term);
        format!(
            "'{}' of type '{}'",
            self.excerpt(term),
            self.store.show_type(&ty)
        )
    }

    fn excerpt(&self, term: &Term) -> String {
        const LONGEST: usize = 120;

        let text = self.store.show_to_user(term).replace('\n', "\\n");
        match text.floor_char_boundary(LONGEST) {
            end if end < text.len() => format!("{}...", &text[..end]),
            _ => text,
        }
    }

    fn next_anonymous_name(&mut self) -> Name {
        loop {
            let name = self
                .store
                .names
                .intern(&format!("anonymous_{}", self.anonymous_count));
            self.anonymous_count += 1;
            if !self.store.defs.contains(name) {
                return name;
            }
        }
    }
}
