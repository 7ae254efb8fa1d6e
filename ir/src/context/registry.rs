//! The dialects that a context knows, and the look-up of their ops, types and attributes by name.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::OpInfo;
use crate::decl::{
    Constraint, DialectDecl, OpDecl, OpFlags, ParametricDecl, PatternDecl, Predicate, Presence,
    PropertyDecl, PropertyKind, same_name,
};
use crate::models::Models;
use crate::natives::Code;
use crate::signatures::{DialectFn, InitializeFn};
use crate::{Context, Native, OpFlag, OpKind, Pattern};

/// A declared dialect, ready to be registered.
#[derive(Clone, Copy)]
pub struct Dialect(&'static DialectDecl);

impl Dialect {
    #[doc(hidden)]
    pub const fn new(decl: &'static DialectDecl) -> Self {
        Self(decl)
    }

    #[doc(hidden)]
    pub const fn decl(self) -> &'static DialectDecl {
        self.0
    }

    /// The prefix of its ops, such as `arith`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// One line of documentation.
    pub fn summary(self) -> &'static str {
        self.0.summary
    }

    /// Its ops.
    pub fn ops(self) -> impl Iterator<Item = OpKind> {
        self.0.ops.iter().map(|&decl| OpKind::new(decl))
    }

    /// Whether its declaration lists this trait.
    pub fn has_trait(self, name: &str) -> bool {
        self.0.traits.contains(&name)
    }

    fn replaces(self, other: Self) -> bool {
        same_name(self.name(), other.name())
            && other.has_trait("Replaceable")
            && !self.has_trait("Replaceable")
    }
}

impl std::fmt::Debug for Dialect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Registry {
    version: u64,
    dialects: Vec<Dialect>,
    ops: FxHashMap<&'static [u8], OpKind>,
    infos: Vec<OpInfo>,
    info_indices: FxHashMap<OpKind, u32>,
    /// The name of each op that has been overridden, and how many dialects there were before.
    overridden: Vec<(&'static str, usize)>,
    types: FxHashMap<&'static str, &'static ParametricDecl>,
    attrs: FxHashMap<&'static str, &'static ParametricDecl>,
    natives: Vec<(&'static str, Code)>,
    models: Vec<Models>,
    allows_unregistered: bool,
    pub(super) is_serial: bool,
}

impl Context {
    /// Makes a dialect known, with those that it depends on. Clones of the context that were made
    /// earlier do not learn of it.
    ///
    /// A second dialect with the name of an earlier one extends it; an op, type or attribute that
    /// both declare keeps its first meaning, unless that is an op with the trait `Overridable`.
    /// A dialect with the trait `Replaceable` gives way to one of its name without it, whichever is first.
    pub fn register(&mut self, dialect: Dialect) -> &mut Self {
        let makes_needless =
            |known: Dialect| std::ptr::eq(known.0, dialect.0) || known.replaces(dialect);
        if self.dialects().any(makes_needless) {
            return self;
        }
        self.make_way_for(dialect);
        let registry = self.registry_mut();
        if !dialect.0.patterns.is_empty() {
            registry.infos.iter_mut().for_each(OpInfo::forget_patterns);
        }
        registry.ops.reserve(dialect.0.ops.len());
        registry.info_indices.reserve(dialect.0.ops.len());
        for kind in dialect.ops() {
            registry
                .info_indices
                .insert(kind, registry.infos.len() as u32);
            registry.infos.push(OpInfo::new(kind));
            let known = registry.ops.entry(kind.name().as_bytes()).or_insert(kind);
            if *known != kind && known.has(OpFlag::Overridable) {
                *known = kind;
                registry
                    .overridden
                    .push((kind.name(), registry.dialects.len()));
            }
        }
        registry.dialects.push(dialect);
        for (known, declared) in [
            (&mut registry.types, dialect.0.types),
            (&mut registry.attrs, dialect.0.attrs),
        ] {
            for &decl in declared {
                known.entry(decl.name).or_insert(decl);
            }
        }
        for dependency in dialect.0.dependencies {
            if let Some(dependency) = dependency.get::<DialectFn>() {
                self.register(dependency());
            }
        }
        if let Some(initialize) = dialect
            .0
            .initializer
            .and_then(|hook| hook.get::<InitializeFn>())
        {
            initialize(self);
        }
        self
    }

    /// Forgets the dialect that `dialect` replaces, if any, and the patterns that were written for its ops.
    #[doc(hidden)]
    pub fn make_way_for(&mut self, dialect: Dialect) {
        while let Some(index) = self.1.dialects.iter().position(|&it| dialect.replaces(it)) {
            let registry = self.registry_mut();
            let old = registry.dialects.remove(index);
            for (_, before) in &mut registry.overridden {
                *before -= usize::from(*before > index);
            }
            for kind in old.ops() {
                registry.ops.remove(kind.name().as_bytes());
                registry
                    .overridden
                    .push((kind.name(), registry.dialects.len()));
            }
            old.0
                .types
                .iter()
                .for_each(|it| _ = registry.types.remove(it.name));
            old.0
                .attrs
                .iter()
                .for_each(|it| _ = registry.attrs.remove(it.name));
            registry.infos.iter_mut().for_each(OpInfo::forget_patterns);
        }
    }

    /// Lets the `.td` files that are loaded from now on use `native`. Its name is its absolute Rust
    /// path, such as `::my_crate::is_prime`, so that the same files can be compiled.
    ///
    /// A native that a registered dialect's own declarations name needs no such call.
    pub fn register_native(&mut self, name: &'static str, native: Native) -> &mut Self {
        self.registry_mut().natives.push((name, native.leak()));
        self
    }

    fn registry_mut(&mut self) -> &mut Registry {
        static VERSIONS: AtomicU64 = AtomicU64::new(1);
        let registry = Arc::make_mut(&mut self.1);
        registry.version = VERSIONS.fetch_add(1, Ordering::Relaxed);
        registry
    }

    /// A number that only this context has, and its clones as long as nothing more is registered.
    pub(crate) fn version(&self) -> u64 {
        self.1.version
    }

    #[inline]
    pub(crate) fn models(&self) -> &[Models] {
        &self.1.models
    }

    pub(crate) fn models_mut(&mut self) -> &mut Vec<Models> {
        let registry = self.registry_mut();
        registry.infos.iter_mut().for_each(OpInfo::reset);
        &mut registry.models
    }

    /// The index of the [`OpInfo`] for a new op of `kind`. If that is not registered, it is past the last.
    pub(crate) fn info_index(&self, kind: OpKind) -> u32 {
        let index = self.1.info_indices.get(&kind).copied().unwrap_or(u32::MAX);
        if let Some(info) = self.info_at(index) {
            info.is_used.store(true, Ordering::Relaxed);
        }
        index
    }

    /// False if no op of the dialect has been made in an arena of this context. Ask the arena itself.
    #[doc(hidden)]
    pub fn may_have_ops_of(&self, dialect: &str) -> bool {
        let mut used = self.1.info_indices.iter().filter(|(_, index)| {
            self.1.infos[**index as usize]
                .is_used
                .load(Ordering::Relaxed)
        });
        used.any(|(kind, _)| kind.dialect() == dialect)
    }

    #[inline(always)]
    pub(crate) fn info_at(&self, index: u32) -> Option<&OpInfo> {
        self.1.infos.get(index as usize)
    }

    pub(crate) fn added_natives(&self) -> &[(&'static str, Code)] {
        &self.1.natives
    }

    /// Whether ops, types and attributes of unknown dialects are accepted. At first they are not.
    pub fn allow_unregistered(&mut self, allow: bool) -> &mut Self {
        self.registry_mut().allows_unregistered = allow;
        self
    }

    /// Whether ops, types and attributes of unknown dialects are accepted.
    pub fn allows_unregistered(&self) -> bool {
        self.1.allows_unregistered
    }

    /// The dialects, in the order of their registration.
    pub fn dialects(&self) -> impl Iterator<Item = Dialect> {
        self.1.dialects.iter().copied()
    }

    /// The dialect with this name.
    pub fn dialect(&self, name: &str) -> Option<Dialect> {
        self.dialects()
            .find(|dialect| same_name(dialect.name(), name))
    }

    /// Whether there is a dialect with this name.
    pub fn has_dialect(&self, name: &str) -> bool {
        self.dialect(name).is_some()
    }

    /// The registered op with this full name.
    #[inline]
    pub fn op_kind(&self, name: &str) -> Option<OpKind> {
        self.op_kind_spelled(name.as_bytes())
    }

    #[inline]
    pub(crate) fn op_kind_spelled(&self, name: &[u8]) -> Option<OpKind> {
        self.1.ops.get(name).copied()
    }

    /// Every registered op.
    pub fn op_kinds(&self) -> impl Iterator<Item = OpKind> {
        let is_current = |kind: &OpKind| {
            !kind.has(OpFlag::Overridable) || self.op_kind(kind.name()) == Some(*kind)
        };
        self.dialects().flat_map(Dialect::ops).filter(is_current)
    }

    /// The patterns of the set `set` that were declared with the registered dialects.
    pub fn patterns(&self, set: &str) -> impl Iterator<Item = Pattern> {
        self.all_patterns()
            .filter(move |pattern| pattern.set() == set)
    }

    /// The patterns of every set, but for those that were written for an op that is now overridden.
    #[doc(hidden)]
    pub fn all_patterns(&self) -> impl Iterator<Item = Pattern> {
        self.dialects()
            .enumerate()
            .flat_map(move |(index, dialect)| {
                let is_stale = move |decl: &PatternDecl| {
                    let names = |name| {
                        decl.matched_ops().contains(&name) || decl.built_ops().any(|it| it == name)
                    };
                    self.1
                        .overridden
                        .iter()
                        .any(|&(name, before)| index < before && names(name))
                };
                dialect
                    .0
                    .patterns
                    .iter()
                    .filter(move |decl| !is_stale(decl))
                    .map(Pattern::new)
            })
    }

    #[doc(hidden)]
    pub fn type_decl(&self, name: &str) -> Option<&'static ParametricDecl> {
        self.1.types.get(name).copied()
    }

    #[doc(hidden)]
    pub fn attr_decl(&self, name: &str) -> Option<&'static ParametricDecl> {
        self.1.attrs.get(name).copied()
    }
}

impl OpKind {
    /// The kind of the ops with this name that have no declaration. Their one property slot holds
    /// whatever stands between `<` and `>` in the generic form.
    ///
    /// A kind lives as long as the process, so each distinct name takes its memory once.
    #[doc(hidden)]
    pub fn unregistered(name: &str) -> Self {
        static KINDS: LazyLock<Mutex<FxHashMap<&'static str, OpKind>>> =
            LazyLock::new(Mutex::default);
        static PROPERTIES: [PropertyDecl; 1] = [PropertyDecl {
            encoding: crate::decl::Encoding::Attribute,
            name: "",
            presence: Presence::Optional,
            constraint: Constraint {
                summary: "any attribute",
                predicate: Predicate::True,
            },
            kind: PropertyKind::Attr,
        }];
        let mut kinds = KINDS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&kind) = kinds.get(name) {
            return kind;
        }
        let flags = OpFlags::default().with(OpFlag::Unregistered);
        let decl = OpDecl {
            flags,
            properties: &PROPERTIES,
            ..OpDecl::named(name.to_owned().leak())
        };
        let kind = Self::new(Box::leak(Box::new(decl)));
        kinds.insert(kind.name(), kind);
        kind
    }
}
