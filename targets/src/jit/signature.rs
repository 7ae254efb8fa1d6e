//! The types of a function as its callers see them, and which Rust types stand for them.

use std::collections::HashMap;
use std::fmt;

use toy_ir::{Context, Ir, Type};
use toy_opdefs::llvm::{ArrayType, FuncOp, PointerType, StructType};

/// The types that functions had before they were lowered, by their names.
pub type Signatures = HashMap<String, Signature>;

/// The type of a function. It needs no [`Context`], so modules of several can share an engine.
#[derive(Clone, Debug)]
pub struct Signature {
    pub(super) parameters: Vec<ValueType>,
    results: Vec<ValueType>,
    text: String,
}

/// The type of a scalar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Integer(u32),
    F32,
    F64,
    Pointer,
}

#[derive(Clone, Debug)]
pub(super) enum ValueType {
    Scalar(Primitive),
    MemRef(MemRefType),
    /// No Rust type stands for it.
    Other,
}

/// A ranked memref, or a tensor that becomes one. Any number may be [`toy_ir::DYNAMIC`].
#[derive(Clone, Debug)]
pub(super) struct MemRefType {
    element: Primitive,
    pub(super) shape: Vec<i64>,
    /// The strides and the offset, unless it is row-major.
    pub(super) layout: Option<(Vec<i64>, i64)>,
    is_read_only: bool,
}

/// What is known of an argument or result in Rust.
#[derive(Clone, Copy, Debug)]
pub enum RustType {
    Scalar(Primitive),
    MemRef {
        element: Primitive,
        rank: usize,
        is_shared: bool,
        is_slice: bool,
    },
}

/// The type of a function in Rust.
#[derive(Debug)]
pub(super) struct RustSignature {
    pub(super) parameters: Vec<RustType>,
    pub(super) results: Vec<RustType>,
    /// The names of the arguments' type and of the results'.
    pub(super) names: [&'static str; 2],
}

impl Signature {
    /// The signature with these types. A tensor stands for a row-major memref. `is_read_only` says, by
    /// the index of a memref or tensor among the `inputs`, whether the function leaves its elements alone.
    pub fn new(
        context: &Context,
        inputs: &[Type],
        results: &[Type],
        mut is_read_only: impl FnMut(usize) -> bool,
    ) -> Self {
        let parameters = inputs.iter().enumerate().map(|(index, &ty)| {
            let is_shaped = ty.is_tensor(context) || ty.is_memref(context);
            ValueType::new(context, ty, is_shaped && is_read_only(index))
        });
        Self {
            parameters: parameters.collect(),
            results: results
                .iter()
                .map(|&ty| ValueType::new(context, ty, false))
                .collect(),
            text: Type::function(context, inputs, results)
                .display(context)
                .to_string(),
        }
    }

    /// The signature of `function`, which is the one among `signatures` if it was lowered as expected.
    pub(super) fn of(ir: &Ir, function: FuncOp, signatures: &Signatures) -> Self {
        let ty = function.signature(ir);
        let mut own = Self::new(ir, &ty.inputs(ir), ty.returned(ir).as_slice(), |_| false);
        own.results.clear();
        if let Some(result) = ty.returned(ir) {
            flatten(ir, result, &mut own.results);
        }
        if ty.is_variadic(ir) {
            own.parameters.push(ValueType::Other);
        }
        let earlier = signatures.get(crate::native::symbol_name(ir, *function));
        let lowers_to_own = |earlier: &&Self| {
            let words = [&earlier.parameters, &earlier.results].map(|types| words(types));
            words == [&own.parameters, &own.results].map(|types| self::words(types))
                && words.iter().all(Option::is_some)
        };
        earlier.filter(lowers_to_own).cloned().unwrap_or(own)
    }

    /// Why a later module cannot declare a function of this type as `declared`, if their memrefs tell. A
    /// function that was in the `llvm` dialect from the start has none.
    pub(super) fn check_declaration(&self, declared: &Self) -> Result<(), String> {
        let has_memref = |signature: &Self| {
            let mut types = signature.parameters.iter().chain(&signature.results);
            types.any(|ty| matches!(ty, ValueType::MemRef(_)))
        };
        let agree = |ours: &[ValueType], theirs: &[ValueType]| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.is_like(b))
        };
        if !has_memref(self) || !has_memref(declared) {
            return Ok(());
        }
        if !agree(&self.parameters, &declared.parameters)
            || !agree(&self.results, &declared.results)
        {
            return Err(misdeclared(declared, self));
        }
        let is_read_only = |ty: &ValueType| matches!(ty, ValueType::MemRef(ty) if ty.is_read_only);
        let mut pairs = self.parameters.iter().zip(&declared.parameters);
        match pairs.position(|(ours, theirs)| is_read_only(theirs) && !is_read_only(ours)) {
            Some(index) => Err(format!(
                "may write argument #{index}, which is declared read-only"
            )),
            None => Ok(()),
        }
    }

    /// Why Rust cannot call a function of this type as `rust`, if it cannot.
    pub(super) fn check_call(&self, rust: &RustSignature) -> Result<(), String> {
        self.check(rust, |ty, is_shared, _| {
            (is_shared && !ty.is_read_only).then_some("may be written, so it must be mutable")
        })
    }

    /// Why `rust` cannot be a function of this type, if it cannot.
    pub(super) fn check_host(&self, rust: &RustSignature) -> Result<(), String> {
        self.check(rust, |ty, is_shared, is_slice| {
            if is_slice
                && ty
                    .layout
                    .as_ref()
                    .is_some_and(|(strides, _)| strides != &[1])
            {
                Some("may have gaps, so it must be a view")
            } else {
                (ty.is_read_only && !is_shared).then_some("is read-only")
            }
        })
    }

    fn check(
        &self,
        rust: &RustSignature,
        objection: impl Fn(&MemRefType, bool, bool) -> Option<&'static str>,
    ) -> Result<(), String> {
        let mismatch = || {
            format!(
                "has the type '{}', which does not match '{rust}'",
                self.text
            )
        };
        let agree = |ours: &[ValueType], theirs: &[RustType]| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ty, &rust)| ty.is(rust))
        };
        if !agree(&self.parameters, &rust.parameters) || !agree(&self.results, &rust.results) {
            return Err(mismatch());
        }
        for (index, pair) in self.parameters.iter().zip(&rust.parameters).enumerate() {
            if let (
                ValueType::MemRef(ty),
                &RustType::MemRef {
                    is_shared,
                    is_slice,
                    ..
                },
            ) = pair
                && let Some(objection) = objection(ty, is_shared, is_slice)
            {
                return Err(format!("{}: argument #{index} {objection}", mismatch()));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Display for RustSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [arguments, results] = self.names.map(|name| {
            name.replace("toy_targets::jit::memref::", "")
                .replace("alloc::vec::", "")
        });
        write!(f, "{arguments} -> {results}")
    }
}

impl ValueType {
    fn new(context: &Context, ty: Type, is_read_only: bool) -> Self {
        let memref = || {
            let is_tensor = ty.is_tensor(context) && ty.encoding(context).is_none();
            let layout = if is_tensor || ty.has_identity_layout(context) {
                None
            } else {
                let (strides, offset) = ty.strides_and_offset(context)?;
                Some((strides.to_vec(), offset))
            };
            Some(Self::MemRef(MemRefType {
                element: primitive(context, ty.element_type(context)?)?,
                shape: ty.shape(context)?.to_vec(),
                layout,
                is_read_only,
            }))
        };
        (primitive(context, ty).map(Self::Scalar).or_else(memref)).unwrap_or(Self::Other)
    }

    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scalar(ours), Self::Scalar(theirs)) => ours == theirs,
            (Self::MemRef(ours), Self::MemRef(theirs)) => {
                (ours.element, &ours.shape, &ours.layout)
                    == (theirs.element, &theirs.shape, &theirs.layout)
            }
            _ => false,
        }
    }

    fn is(&self, rust: RustType) -> bool {
        match (self, rust) {
            (Self::Scalar(ours), RustType::Scalar(theirs)) => *ours == theirs,
            (Self::MemRef(ty), RustType::MemRef { element, rank, .. }) => {
                ty.element == element && ty.shape.len() == rank
            }
            _ => false,
        }
    }
}

/// What is wrong with a symbol whose declaration has another type than its definition.
pub(super) fn misdeclared(declared: impl fmt::Display, defined: impl fmt::Display) -> String {
    format!("is declared as '{declared}', but an earlier module defines it as '{defined}'")
}

fn primitive(context: &Context, ty: Type) -> Option<Primitive> {
    match ty {
        Type::F32 => Some(Primitive::F32),
        Type::F64 => Some(Primitive::F64),
        Type::INDEX => Some(Primitive::Integer(64)),
        _ if PointerType::cast(context, ty).is_some() => Some(Primitive::Pointer),
        _ => Some(Primitive::Integer(ty.as_integer(context)?.0)),
    }
}

/// Adds the scalars of a result, or of its start if it is larger than any Rust type for it.
fn flatten(ir: &Ir, ty: Type, scalars: &mut Vec<ValueType>) {
    const MAX_SCALARS: usize = 1 << 10;
    if StructType::cast(ir, ty).is_none() && ArrayType::cast(ir, ty).is_none() {
        return scalars.push(ValueType::new(ir, ty, false));
    }
    let parts = (0..).map_while(|index| toy_opdefs::llvm::part_type(ir, ty, index));
    for (index, part) in parts.enumerate() {
        if scalars.len().max(index) >= MAX_SCALARS {
            return scalars.push(ValueType::Other);
        }
        flatten(ir, part, scalars);
    }
}

/// The scalars that values of these types are lowered to.
fn words(types: &[ValueType]) -> Option<Vec<Primitive>> {
    let mut words = Vec::new();
    for ty in types {
        match ty {
            ValueType::Scalar(scalar) => words.push(*scalar),
            ValueType::MemRef(memref) => {
                words.extend([Primitive::Pointer; 2]);
                words.resize(
                    words.len() + 1 + 2 * memref.shape.len(),
                    Primitive::Integer(64),
                );
            }
            ValueType::Other => return None,
        }
    }
    Some(words)
}
