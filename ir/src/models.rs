//! Finding the method table of an interface: an external model, or else what was declared.
//!
//! External models belong to a context. An op's table is looked for once, and then kept in its
//! `OpInfo` under the interface's id.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use crate::decl::{InterfaceUse, same_name};
use crate::natives::Code;
use crate::{Attr, Context, DeclaredOp, Dialect, Ir, Op, OpKind, OpView, Type};

/// A typed handle to a [`Type`], an [`Attr`] or a [`Dialect`], as [`OpView`] is to an op. Declared
/// ones have a view already; write one to attach an interface to a family of builtin types.
pub trait View<H>: Copy + Into<H> {
    /// The view of `handle`, if it is one of these.
    fn view(context: &Context, handle: H) -> Option<Self>;
}

/// The handle of an interface with methods.
#[doc(hidden)]
pub trait Interface: 'static {
    const KEY: &'static str;
    /// What has the interface: `Op`, `Type`, `Attr` or `Dialect`.
    type Handle;
    type Methods: Any + Send + Sync;
}

/// An interface that `T` implements.
#[doc(hidden)]
#[diagnostic::on_unimplemented(message = "`{T}` does not implement the methods of `{Self}`")]
pub trait Model<T>: Interface {
    const METHODS: Self::Methods;
}

/// A type, an attribute or a dialect.
#[doc(hidden)]
pub trait Handle: Copy + 'static {
    fn declared_interfaces(self, context: &Context) -> &'static [InterfaceUse];
}

/// A view that can be given an external model.
#[doc(hidden)]
pub trait Target<H> {
    fn add(models: &mut Models, methods: Code);
}

type Accepts<H> = fn(&Context, H) -> bool;

/// The external models of one interface.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Models {
    interface: TypeId,
    name: &'static str,
    ops: FxHashMap<OpKind, Code>,
    /// An [`Accepts`] and a method table, the latest last.
    others: Vec<(Code, Code)>,
}

impl Context {
    /// Gives the interface `I` to the ops, types, attributes or dialect `T`, which another crate may
    /// have declared. It takes the place of any implementation that they had.
    ///
    /// As with dialects, clones of the context that were made earlier do not learn of it.
    pub fn attach<I: Model<T>, T: Target<I::Handle>>(&mut self) -> &mut Self {
        T::add(self.models_of::<I>(), Box::leak(Box::new(I::METHODS)));
        self
    }

    /// Gives the interface `I` to a kind of op that is known only at run time. The view `T`, which
    /// has the methods, must accept those ops.
    pub fn attach_to_kind<I: Model<T, Handle = Op>, T: OpView>(
        &mut self,
        kind: OpKind,
    ) -> &mut Self {
        self.models_of::<I>()
            .ops
            .insert(kind, Box::leak(Box::new(I::METHODS)));
        self
    }

    fn models_of<I: Interface>(&mut self) -> &mut Models {
        let (all, interface) = (self.models_mut(), TypeId::of::<I>());
        let known = all.iter().position(|models| models.interface == interface);
        let index = known.unwrap_or(all.len());
        all.extend(known.is_none().then(|| Models {
            interface,
            name: I::KEY,
            ops: FxHashMap::default(),
            others: Vec::new(),
        }));
        &mut all[index]
    }

    #[inline]
    fn attached<I: Interface>(&self) -> Option<&Models> {
        self.models()
            .iter()
            .find(|models| models.interface == TypeId::of::<I>())
    }

    /// The external models of each interface with this name.
    pub(crate) fn attached_by_name(&self, name: &str) -> impl Iterator<Item = &Models> {
        self.models()
            .iter()
            .filter(move |models| models.name == name)
    }
}

impl Models {
    pub(crate) fn of_op(&self, kind: OpKind) -> Option<Code> {
        self.ops.get(&kind).copied()
    }

    pub(crate) fn of<H: Handle>(&self, context: &Context, handle: H) -> Option<Code> {
        let accepts = |test: Code| {
            test.downcast_ref::<Accepts<H>>()
                .is_some_and(|test| test(context, handle))
        };
        Some(self.others.iter().rfind(|model| accepts(model.0))?.1)
    }
}

/// The op's method table for `I`, which has this id. It may be `defaults`.
#[inline]
pub fn op_methods<I: Interface>(
    ir: &Ir,
    op: Op,
    id: usize,
    defaults: Option<&'static I::Methods>,
) -> Option<&'static I::Methods> {
    if op.info(ir).and_then(|info| info.has(id)) == Some(false) {
        return None;
    }
    let find = |kind: OpKind| match ir.attached::<I>().and_then(|models| models.of_op(kind)) {
        Some(table) => Some(table),
        None => declared::<I>(kind.decl().interfaces, defaults).map(|table| table as Code),
    };
    resolved(ir, op, id, &find)?.downcast_ref()
}

/// Whether the op has the trait with this id and name.
#[inline]
pub fn op_has_trait(ir: &Ir, op: Op, id: usize, name: &str) -> bool {
    let known = op.info(ir).and_then(|info| info.has(id));
    known.unwrap_or_else(|| {
        resolved(ir, op, id, &|kind| kind.has_trait(name).then_some(&())).is_some()
    })
}

#[inline(never)]
fn resolved(ir: &Ir, op: Op, id: usize, find: &dyn Fn(OpKind) -> Option<Code>) -> Option<Code> {
    match op.info(ir) {
        Some(info) => info.interface(id, || find(op.kind(ir))),
        None => find(op.kind(ir)),
    }
}

/// The same for a type, an attribute or a dialect.
pub fn methods<I: Interface<Handle: Handle>>(
    context: &Context,
    handle: I::Handle,
    defaults: Option<&'static I::Methods>,
) -> Option<&'static I::Methods> {
    match context
        .attached::<I>()
        .and_then(|models| models.of(context, handle))
    {
        Some(table) => table.downcast_ref(),
        None => declared::<I>(handle.declared_interfaces(context), defaults),
    }
}

#[inline]
fn declared<I: Interface>(
    interfaces: &[InterfaceUse],
    defaults: Option<&'static I::Methods>,
) -> Option<&'static I::Methods> {
    let mut named = interfaces
        .iter()
        .filter(|used| same_name(used.name, I::KEY));
    // Two crates may each declare an interface of one name; the table's type tells them apart.
    named.find_map(|used| match used.methods.map(|hook| hook.run) {
        Some(Some(table)) => table.downcast_ref(),
        Some(None) if !used.defaults_suffice => None,
        _ => defaults,
    })
}

impl<T: DeclaredOp> Target<Op> for T {
    fn add(models: &mut Models, methods: Code) {
        models.ops.insert(T::op_kind(), methods);
    }
}

impl<H: Handle, T: View<H>> Target<H> for T {
    fn add(models: &mut Models, methods: Code) {
        let accepts: Accepts<H> = |context, handle| T::view(context, handle).is_some();
        models.others.push((Box::leak(Box::new(accepts)), methods));
    }
}

impl Handle for Type {
    fn declared_interfaces(self, context: &Context) -> &'static [InterfaceUse] {
        self.as_parametric(context)
            .map_or(&[], |it| it.decl.interfaces)
    }
}

impl Handle for Attr {
    fn declared_interfaces(self, context: &Context) -> &'static [InterfaceUse] {
        self.as_parametric(context)
            .map_or(&[], |it| it.decl.interfaces)
    }
}

impl Handle for Dialect {
    fn declared_interfaces(self, _: &Context) -> &'static [InterfaceUse] {
        self.decl().interfaces
    }
}
