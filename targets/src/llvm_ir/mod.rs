//! The `llvm` dialect as LLVM IR text.
//!
//! Constants are written where they are used. Values and blocks get names of the exporter's own,
//! and every name or string from the input is escaped. An attribute that is meant for LLVM is
//! written or refused; [`coverage`] sees to that.

mod attributes;
mod call;
mod constant;
mod coverage;
mod function;
mod global;
mod instruction;
mod lines;
mod rounding;
mod spelling;
mod types;

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use toy_ir::{Attr, Diagnostic, Ir, Op, Result, Type};
use toy_opdefs::llvm::{FuncOp, GlobalOp};

use spelling::Quoted;

/// What LLVM IR text carries besides the module.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LlvmOptions {
    /// The triple of the system, in the place of the module's `llvm.target_triple`.
    pub target: Option<String>,
    /// Whether functions and instructions get their source lines, for a debugger.
    pub lines: bool,
}

/// Translates a verified module of `llvm` ops to text that `llvm-as`, `lli` and `clang` read.
///
/// Fails at the first op that is of another dialect, or that LLVM IR cannot express.
pub fn to_llvm_ir(ir: &Ir, module: Op) -> Result<String> {
    to_llvm_ir_with(ir, module, &LlvmOptions::default())
}

/// [`to_llvm_ir`], with options.
pub fn to_llvm_ir_with(ir: &Ir, module: Op, options: &LlvmOptions) -> Result<String> {
    let mut exporter = Exporter {
        ir,
        module,
        current: module,
        out: Text::default(),
        types: FxHashMap::default(),
        structures: BTreeMap::new(),
        intrinsics: BTreeMap::new(),
        metadata: Text::default(),
        nodes: 0,
        scopes: options.lines.then(lines::Scopes::default),
    };
    exporter.begin(module)?;
    let head = exporter.module_attributes(options.target.as_deref())?;
    let ops = module.regions(ir).iter().flat_map(|region| region.ops(ir));
    for op in ops.clone().filter(|op| !op.is::<FuncOp>(ir)) {
        exporter.begin(op)?;
        let global = op
            .cast::<GlobalOp>(ir)
            .ok_or_else(|| exporter.untranslatable())?;
        exporter.global(global)?;
    }
    for function in ops.filter_map(|op| op.cast::<FuncOp>(ir)) {
        exporter.begin(*function)?;
        exporter.function(function)?;
    }
    Ok(exporter.finish(head))
}

struct Exporter<'a> {
    ir: &'a Ir,
    module: Op,
    /// The op that is being written, which errors point at.
    current: Op,
    out: Text,
    types: FxHashMap<Type, Rc<str>>,
    /// The body of each named structure that was used.
    structures: BTreeMap<String, String>,
    /// The declaration of each intrinsic that was called.
    intrinsics: BTreeMap<String, String>,
    /// The numbered nodes of metadata, and how many they are.
    metadata: Text,
    nodes: usize,
    /// Absent if no lines are wanted.
    scopes: Option<lines::Scopes>,
}

/// A string for which `write!` cannot fail.
#[derive(Default)]
struct Text(String);

impl<'a> Exporter<'a> {
    fn error(&self, message: impl Display) -> Diagnostic {
        let message = format_args!("cannot be translated to LLVM IR: {message}");
        self.current.error(self.ir, message)
    }

    fn untranslatable(&self) -> Diagnostic {
        if self.current.kind(self.ir).dialect() == toy_opdefs::llvm::dialect().name() {
            self.error("it has no meaning in this place")
        } else {
            self.error("it is not of the llvm dialect; run 'toy-opt --lower-to-llvm' first")
        }
    }

    /// Adds the metadata of the module's attributes, and returns what they put at the start of the text.
    fn module_attributes(&mut self, target: Option<&str>) -> Result<Text> {
        let mut head = Text::default();
        for (attribute, is_list, start) in [
            ("llvm.data_layout", false, "target datalayout ="),
            ("llvm.target_triple", false, "target triple ="),
            ("llvm.module_asm", true, "module asm"),
        ] {
            let texts = match target.filter(|_| attribute == "llvm.target_triple") {
                Some(target) => vec![Quoted(target.as_bytes())],
                None => self.module_strings(attribute, is_list)?,
            };
            for text in texts {
                writeln!(head, "{start} {text}");
            }
        }
        for (attribute, is_list, name) in [
            ("llvm.ident", false, "llvm.ident"),
            ("llvm.commandline", false, "llvm.commandline"),
            ("llvm.dependent_libraries", true, "llvm.dependent-libraries"),
        ] {
            for text in self.module_strings(attribute, is_list)? {
                self.named_node(name, &format!("!{{!{text}}}"));
            }
        }
        Ok(head)
    }

    /// Adds a node of metadata, and returns its number.
    fn node(&mut self, body: &str) -> usize {
        writeln!(self.metadata, "!{} = {body}", self.nodes);
        self.nodes += 1;
        self.nodes - 1
    }

    /// Adds a node under a name. A name that is defined again gains the new node.
    fn named_node(&mut self, name: &str, body: &str) -> usize {
        writeln!(self.metadata, "\n!{name} = !{{!{}}}", self.nodes);
        self.node(body)
    }

    /// The string, or the list of them, that is this attribute of the module.
    fn module_strings(&self, name: &str, is_list: bool) -> Result<Vec<Quoted<'a>>> {
        let (ir, value) = (self.ir, self.module.attribute(self.ir, name));
        let (items, wanted) = match value {
            Some(list) if is_list => (list.as_array(ir), "an array of strings"),
            _ => (Some(value.as_slice()), "a string"),
        };
        let text = |item: &Attr| item.as_bytes(ir).map(Quoted);
        (items.and_then(|items| items.iter().map(text).collect()))
            .ok_or_else(|| self.error(format_args!("'{name}' must be {wanted}")))
    }

    /// Puts what must precede all uses before the globals and functions, and the intrinsics after.
    fn finish(mut self, mut head: Text) -> String {
        for (name, body) in &self.structures {
            writeln!(head, "{name} = type {body}");
        }
        self.out.0.insert_str(0, &head.0);
        for declaration in self.intrinsics.values() {
            writeln!(self.out, "\n{declaration}");
        }
        self.out.0 + &self.metadata.0
    }
}

impl Text {
    fn write_fmt(&mut self, arguments: fmt::Arguments) {
        // A string accepts everything, and what is formatted here does not fail by itself.
        _ = self.0.write_fmt(arguments);
    }

    fn push(&mut self, text: &str) {
        self.0.push_str(text);
    }

    /// Adds `text` if the condition holds.
    fn push_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.push(text);
        }
    }

    /// Adds a comma before each item of a list but the first.
    fn separate(&mut self, index: usize) {
        self.push_if(index > 0, ", ");
    }
}
