//! Where arguments and results go, as LLVM's back ends decide it. Nothing here depends on the host.
//!
//! LLVM's rules are not C's: an aggregate is taken apart into its scalars, and each is placed by
//! itself. Nor are they Cranelift's. So every value is cut into *words*, each word is given its
//! [`Place`] here, and Cranelift sees a signature that leaves it no choice: the integer registers in
//! order, then the float registers, then the stack as a row of 64-bit integers.

mod aarch64;
#[cfg(test)]
mod tests;
pub(super) mod x86_64;

use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, AbiParam, ArgumentPurpose, types};
use cranelift_codegen::isa::CallConv;
use smallvec::SmallVec;

use super::layout::{Layout, Scalar, Shape};

/// The most words that one call passes. Cranelift counts a block's parameters in 16 bits.
const MAX_WORDS: usize = 65_000;
/// How many results of each class Cranelift's `tail` convention has registers for on every target.
const PRIVATE_RESULT_REGISTERS: usize = 6;

/// A set of calling rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Abi {
    /// LLVM's `ccc` on x86-64, other than on Windows.
    X86_64,
    /// LLVM's `ccc` on AArch64, other than on Apple's systems and Windows.
    AArch64,
    /// LLVM's `ccc` on Apple's AArch64.
    AppleAArch64,
    /// For a function that only direct calls in its own module reach. It allows tail calls.
    Private,
}

/// A function's type and the attributes that affect how it is called.
pub(super) struct Prototype {
    pub(super) parameters: Vec<Parameter>,
    /// In the call of a variadic function, how many of the parameters are fixed.
    pub(super) fixed_count: Option<usize>,
    pub(super) result: Parameter,
}

/// An argument or a result.
pub(super) struct Parameter {
    pub(super) layout: Rc<Layout>,
    pub(super) passing: Passing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passing {
    /// Integers are extended to whole words with zeros, which is all that `zeroext` can ask.
    Plain,
    /// `signext`.
    SignExtended,
    /// `sret`: the address of the result.
    StructReturn,
    /// `byval`: what the pointer points at is passed instead of it.
    ByValue { size: u64, alignment: u64 },
    /// Under [`Abi::Private`], the address of a copy in the caller's frame.
    Indirect,
}

/// Where one word goes. Registers are numbered in the order in which calls use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Integer(usize),
    Float(usize),
    /// The low `size` bytes of the word are at this offset among the stack arguments.
    Stack {
        offset: u64,
        size: u64,
    },
    /// AArch64's x8.
    IndirectResult,
    /// The next register of x86-64's x87 stack, from its top.
    X87,
}

/// A word's place, and its type: `I64`, `F32`, `F64` or a vector of 128 bits.
pub(super) type Word = (Place, clif::Type);

/// How one prototype is called.
pub(super) struct Placement {
    /// The address of a result that is returned in memory, and then the words of each parameter.
    pub(super) arguments: Vec<Word>,
    /// The words of the result, unless it is returned in memory.
    pub(super) results: Option<Vec<Word>>,
    /// If the call goes through [`x86_64::variadic_jump`], the offset of the callee's address. That
    /// is the last parameter of the signature.
    pub(super) callee_offset: Option<u64>,
    pub(super) signature: clif::Signature,
    integer_count: usize,
    float_count: usize,
}

/// What LLVM can pass and we cannot, worded to follow "has".
pub(super) type Unsupported = &'static str;

const FOREIGN_VECTOR: Unsupported =
    "a vector that a library could pass or be passed, other than as one 128-bit register";

impl Abi {
    /// The rules of `ccc` on the target with this triple, if they are known.
    pub(super) fn of_target(triple: &str) -> Option<Self> {
        match triple.split('-').next()? {
            _ if triple.contains("windows") => None,
            "x86_64" => Some(Self::X86_64),
            "aarch64" if triple.contains("apple") => Some(Self::AppleAArch64),
            "aarch64" => Some(Self::AArch64),
            _ => None,
        }
    }

    pub(super) fn place(self, prototype: &Prototype) -> Result<Placement, Unsupported> {
        let result = &prototype.result.layout;
        let results = match self {
            _ if result.has_vector && self != Self::Private => {
                Some(vec![(Place::Float(0), whole_register(result)?)])
            }
            Self::X86_64 => x86_64::results(result)?,
            Self::Private => results_in_registers(&prototype.result, PRIVATE_RESULT_REGISTERS),
            _ => results_in_registers(&prototype.result, aarch64::REGISTERS),
        };
        let mut assigner = Assigner::new(self);
        if results.is_none() {
            assigner.result_address();
        }
        for (index, parameter) in prototype.parameters.iter().enumerate() {
            let is_variadic = prototype.fixed_count.is_some_and(|fixed| index >= fixed);
            match (parameter.passing, self) {
                (Passing::StructReturn, _) => {
                    if assigner.result_address.is_some() || prototype.result.layout.leaf_count > 0 {
                        return Err("an 'llvm.sret' argument beside another result");
                    }
                    assigner.result_address();
                }
                (Passing::ByValue { size, alignment }, _) => assigner.bytes(size, alignment),
                (Passing::Indirect, _) => assigner.word(types::I64),
                (_, Self::Private) => assigner.each_word(&parameter.layout),
                _ if parameter.layout.has_vector => {
                    if is_variadic || !assigner.register(whole_register(&parameter.layout)?) {
                        return Err(FOREIGN_VECTOR);
                    }
                }
                (_, Self::X86_64) => x86_64::argument(&mut assigner, &parameter.layout),
                _ => aarch64::argument(&mut assigner, &parameter.layout, is_variadic)?,
            }
            if assigner.words.len().max(assigner.stack_size as usize / 8) > MAX_WORDS {
                return Err("more than 65000 words of arguments");
            }
        }
        let needs_jump = self == Self::X86_64 && prototype.fixed_count.is_some();
        Ok(assigner.finish(results, needs_jump))
    }

    /// How many integer and how many float registers hold arguments.
    fn registers(self) -> (usize, usize) {
        match self {
            Self::X86_64 => (6, 8),
            Self::AArch64 | Self::AppleAArch64 => (aarch64::REGISTERS, aarch64::REGISTERS),
            // Cranelift puts what does not fit on the stack, and nobody else needs to find it.
            Self::Private => (usize::MAX, usize::MAX),
        }
    }

    fn call_conv(self) -> CallConv {
        match self {
            Self::X86_64 | Self::AArch64 => CallConv::SystemV,
            Self::AppleAArch64 => CallConv::AppleAarch64,
            Self::Private => CallConv::Tail,
        }
    }
}

impl Placement {
    /// Which parameter of the signature holds an argument's place.
    pub(super) fn parameter(&self, place: Place) -> usize {
        match place {
            Place::Integer(index) => index,
            Place::Float(index) => self.integer_count + index,
            Place::Stack { offset, .. } => {
                self.integer_count + self.float_count + offset as usize / 8
            }
            Place::IndirectResult => self.signature.params.len() - 1,
            Place::X87 => unreachable!("only results are on the x87 stack"),
        }
    }
}

/// The types of the words of a scalar. A 16-bit float is in the low half of an `F32`.
pub(super) fn word_types(scalar: Scalar) -> &'static [clif::Type] {
    match (scalar, scalar.width()) {
        (Scalar::Float(_), 64) => &[types::F64],
        (Scalar::Float(_), _) => &[types::F32],
        (_, ..=64) => &[types::I64],
        _ => &[types::I64, types::I64],
    }
}

fn scalars(layout: &Layout) -> SmallVec<[Scalar; 8]> {
    let mut scalars = SmallVec::new();
    layout.for_each_leaf(|_, scalar| scalars.push(scalar));
    scalars
}

/// The register that a vector fills. Where LLVM puts a longer one depends on the processor that it
/// compiles for.
fn whole_register(layout: &Layout) -> Result<clif::Type, Unsupported> {
    match (&layout.shape, &*layout.groups()) {
        (Shape::Vector(_), [only]) if only.count > 1 => Ok(only.register()),
        _ => Err(FOREIGN_VECTOR),
    }
}

/// The words of a result, if `count` registers of each class hold them.
fn results_in_registers(result: &Parameter, count: usize) -> Option<Vec<Word>> {
    let mut assigner = Assigner::new(Abi::Private);
    assigner.each_word(&result.layout);
    (assigner.integers.max(assigner.floats) <= count).then_some(assigner.words)
}

/// Hands out registers and stack to the arguments, from the first to the last.
struct Assigner {
    abi: Abi,
    words: Vec<Word>,
    /// How many registers of each class are used or passed over.
    integers: usize,
    floats: usize,
    stack_size: u64,
    result_address: Option<Place>,
}

impl Assigner {
    fn new(abi: Abi) -> Self {
        Self {
            abi,
            words: Vec::new(),
            integers: 0,
            floats: 0,
            stack_size: 0,
            result_address: None,
        }
    }

    /// Gives a word the next register of its class, and says whether there was one.
    fn register(&mut self, ty: clif::Type) -> bool {
        let (integers, floats) = self.abi.registers();
        if ty.is_int() && self.integers < integers {
            self.words.push((Place::Integer(self.integers), ty));
            self.integers += 1;
        } else if !ty.is_int() && self.floats < floats {
            self.words.push((Place::Float(self.floats), ty));
            self.floats += 1;
        } else {
            return false;
        }
        true
    }

    fn stack(&mut self, ty: clif::Type, size: u64, alignment: u64) {
        let offset = self.stack_size.next_multiple_of(alignment);
        self.words.push((Place::Stack { offset, size }, ty));
        self.stack_size = offset + size;
    }

    /// The usual rule: a register, or else eight bytes of stack.
    fn word(&mut self, ty: clif::Type) {
        if !self.register(ty) {
            self.stack(ty, 8, 8);
        }
    }

    fn each_word(&mut self, layout: &Layout) {
        for group in layout.groups() {
            match group.count {
                1 => word_types(group.scalar)
                    .iter()
                    .for_each(|&ty| self.word(ty)),
                _ => self.word(group.register()),
            }
        }
    }

    /// The words of a 128-bit integer, on the stack.
    fn stack_pair(&mut self) {
        self.stack(types::I64, 8, 16);
        self.stack(types::I64, 8, 8);
    }

    /// A copy of memory. Even an empty one takes a word.
    fn bytes(&mut self, size: u64, alignment: u64) {
        self.stack_size = self.stack_size.next_multiple_of(alignment);
        for _ in 0..size.div_ceil(8).max(1) {
            self.stack(types::I64, 8, 8);
        }
    }

    fn result_address(&mut self) {
        if matches!(self.abi, Abi::AArch64 | Abi::AppleAArch64) {
            self.words.push((Place::IndirectResult, types::I64));
        } else {
            self.word(types::I64);
        }
        self.result_address = self.words.last().map(|&(place, _)| place);
    }

    fn finish(self, results: Option<Vec<Word>>, needs_jump: bool) -> Placement {
        let stack_words = self.stack_size.div_ceil(8) as usize + usize::from(needs_jump);
        // Cranelift turns to the stack only once the registers are taken.
        let integer_count = if stack_words > 0 && self.abi != Abi::Private {
            self.abi.registers().0
        } else {
            self.integers
        };
        let words = self.words.iter();
        let floats = words.filter(|(place, _)| matches!(place, Place::Float(_)));
        let mut signature = clif::Signature::new(self.abi.call_conv());
        let (word, parameters) = (AbiParam::new(types::I64), &mut signature.params);
        parameters.resize(integer_count, word);
        parameters.extend(floats.map(|&(_, ty)| AbiParam::new(ty)));
        let float_count = parameters.len() - integer_count;
        let has_x8 = self.result_address == Some(Place::IndirectResult);
        parameters.resize(parameters.len() + stack_words + usize::from(has_x8), word);
        let returned = results.iter().flatten();
        let returned = returned.filter(|(place, _)| *place != Place::X87);
        signature.returns = returned.map(|&(_, ty)| AbiParam::new(ty)).collect();
        let mut placement = Placement {
            arguments: self.words,
            results,
            callee_offset: needs_jump.then(|| self.stack_size.next_multiple_of(8)),
            signature,
            integer_count,
            float_count,
        };
        // With this mark, Cranelift takes x8 on AArch64, and returns the address on x86-64.
        if let Some(place) = self.result_address.filter(|_| self.abi != Abi::Private) {
            let index = placement.parameter(place);
            placement.signature.params[index].purpose = ArgumentPurpose::StructReturn;
        }
        placement
    }
}
