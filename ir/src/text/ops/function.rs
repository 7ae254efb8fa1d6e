//! The syntax that function-like ops share, whole and in pieces:
//!
//! ```mlir
//! func.func private @name(%x: i32 {a.b}) -> (f32 {a.c}) attributes {a.d} { ... }
//! ```
//!
//! The op has one region, and the attributes `sym_name`, `function_type`, `arg_attrs`, `res_attrs`
//! and `sym_visibility`, each of which may be a property or not.

use smallvec::SmallVec;

use super::{Arguments, OpParser, OpPrinter, RegionStyle, SyntaxFunctions};
use crate::text::Delimiter;
use crate::{Attr, AttrKind, Context, Ir, Op, OpState, Result, Type, Types, Visibility};

const NAME: &str = "sym_name";
const VISIBILITY: &str = "sym_visibility";
const TYPE: &str = "function_type";
const ARGUMENT_ATTRIBUTES: &str = "arg_attrs";
const RESULT_ATTRIBUTES: &str = "res_attrs";

/// The syntax of a function whose `function_type` is a builtin function type. An op takes it with
/// `let customSyntax = "::toy_ir::text::FUNCTION_SYNTAX";`.
pub const FUNCTION_SYNTAX: SyntaxFunctions = SyntaxFunctions { parse, print };

/// `(arguments) -> results`, as [`OpParser::signature`] read it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Signature {
    /// The arguments. Either all have names or none does.
    pub arguments: Arguments,
    /// Whether `...` follows them.
    pub is_variadic: bool,
    /// The types of the results.
    pub results: Types,
    result_attributes: SmallVec<[Attr; 4]>,
}

impl Signature {
    /// The types of the arguments.
    pub fn inputs(&self) -> Types {
        self.arguments.iter().map(|argument| argument.ty).collect()
    }

    /// Sets `arg_attrs` and `res_attrs`, each only if one of its dictionaries has an entry.
    pub fn store_attributes(&self, context: &Context, state: &mut OpState) {
        let arguments = self
            .arguments
            .iter()
            .map(|argument| argument.attributes)
            .collect();
        let lists = [
            (ARGUMENT_ATTRIBUTES, arguments),
            (RESULT_ATTRIBUTES, self.result_attributes.clone()),
        ];
        for (name, list) in lists {
            if list
                .iter()
                .any(|&dictionary| dictionary != Attr::EMPTY_DICTIONARY)
            {
                state.set_attribute(context, name, Attr::new(context, AttrKind::Array(list)));
            }
        }
    }
}

fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
    let context = parser.context();
    parser.function_name(state)?;
    let signature = parser.signature()?;
    let ty = Type::function(context, &signature.inputs(), &signature.results);
    state.set_attribute(context, TYPE, Attr::of_type(context, ty));
    signature.store_attributes(context, state);
    parser.function_attributes(state)?;
    parser.function_body(&signature, state)
}

fn print(printer: &mut OpPrinter, op: Op) {
    let ir = printer.ir();
    let ty = op
        .attribute(ir, TYPE)
        .and_then(|ty| ty.as_type(ir)?.as_function(ir));
    let (inputs, results) = ty.unwrap_or_default();
    printer.function_name(op);
    printer.signature(op, inputs, results);
    printer.function_attributes(op, &[]);
    printer.function_body(op);
}

impl OpParser<'_> {
    /// An optional visibility and `@name`.
    pub fn function_name(&mut self, state: &mut OpState) -> Result {
        let context = self.context();
        if let Some(visibility) = self.peek_keyword().and_then(Visibility::from_keyword) {
            self.bump();
            state.set_attribute(
                context,
                VISIBILITY,
                Attr::string(context, visibility.keyword()),
            );
        }
        state.set_attribute(context, NAME, self.symbol_name()?);
        Ok(())
    }

    /// `(%a: type {attributes}, ...) -> (type {attributes}, ...)`, with or without the names.
    pub fn signature(&mut self) -> Result<Signature> {
        self.any_signature(false)
    }

    /// A signature whose arguments may end in `...`.
    pub fn variadic_signature(&mut self) -> Result<Signature> {
        self.any_signature(true)
    }

    /// An optional `attributes {...}`, which may not repeat the name, the type or the visibility.
    pub fn function_attributes(&mut self, state: &mut OpState) -> Result {
        let (context, location) = (self.context(), self.location());
        let entries = (**self).attr_dict_with_keyword()?;
        for name in [VISIBILITY, NAME, TYPE] {
            if entries
                .iter()
                .any(|entry| entry.name.as_str(context) == Some(name))
            {
                let message = format!(
                    "'{name}' is an inferred attribute and should not be specified in the explicit \
                     attribute dictionary"
                );
                return Err(self.error_at(location, message));
            }
        }
        self.store_attributes(state, entries, location)
    }

    /// Adds the body to `state`, or a region with no blocks if none is written.
    pub fn function_body(&mut self, signature: &Signature, state: &mut OpState) -> Result {
        let location = self.location();
        let body = match self.optional_region(&signature.arguments)? {
            Some(body) if body.is_empty(self.ir()) => {
                return Err(self.error_at(location, "expected non-empty function body"));
            }
            Some(body) => body,
            None => self.empty_region(),
        };
        state.regions.push(body);
        Ok(())
    }

    fn any_signature(&mut self, allows_variadic: bool) -> Result<Signature> {
        let mut signature = Signature::default();
        self.comma_list(Delimiter::Paren, |parser| {
            if signature.is_variadic {
                return Err(
                    parser.error("variadic arguments must be in the end of the argument list")
                );
            }
            signature.is_variadic = allows_variadic && parser.eat("...");
            if signature.is_variadic {
                Ok(())
            } else {
                parser.function_argument(&mut signature.arguments)
            }
        })?;
        if !self.eat("->") {
            return Ok(signature);
        }
        if !self.at("(") {
            signature.results.push(self.ty()?);
            return Ok(signature);
        }
        self.comma_list(Delimiter::Paren, |parser| {
            signature.results.push(parser.ty()?);
            signature
                .result_attributes
                .push(parser.optional_dictionary()?);
            Ok(())
        })?;
        Ok(signature)
    }

    fn function_argument(&mut self, arguments: &mut Arguments) -> Result {
        let location = self.location();
        let follows_name = arguments.last().map(|argument| argument.name.is_some());
        if self.at_operand() {
            arguments.push(self.attributed_argument()?);
            if follows_name == Some(false) {
                return Err(self.error_at(location, "expected type instead of SSA identifier"));
            }
        } else if follows_name == Some(true) {
            return Err(self.error_at(location, "expected SSA identifier"));
        } else {
            let ty = self.ty()?;
            arguments.push(self.finish_argument(None, ty, true)?);
        }
        Ok(())
    }
}

impl OpPrinter<'_> {
    /// Prints ` visibility @name`.
    pub fn function_name(&mut self, op: Op) {
        let ir = self.ir();
        if let Some(visibility) = op.attribute(ir, VISIBILITY).and_then(|it| it.as_str(ir)) {
            write!(self, " {visibility}");
        }
        if let Some(name) = op.attribute(ir, NAME) {
            self.write(" ");
            self.symbol_name(name);
        }
    }

    /// Prints `(arguments) -> results` with their attributes, and with names if `op` has a body.
    pub fn signature(&mut self, op: Op, inputs: &[Type], results: &[Type]) {
        self.function_arguments(op, inputs);
        self.function_results(op, results);
    }

    /// Prints a signature whose arguments end in `...`.
    pub fn variadic_signature(&mut self, op: Op, inputs: &[Type], results: &[Type]) {
        self.function_arguments(op, inputs);
        self.write(if inputs.is_empty() { "..." } else { ", ..." });
        self.function_results(op, results);
    }

    /// Prints ` attributes {...}` with what is neither `elided` nor part of the name or signature.
    pub fn function_attributes(&mut self, op: Op, elided: &[&str]) {
        let mut all = SmallVec::<[&str; 16]>::from_slice(elided);
        all.extend([
            NAME,
            VISIBILITY,
            TYPE,
            ARGUMENT_ATTRIBUTES,
            RESULT_ATTRIBUTES,
        ]);
        self.attr_dict_with_keyword(op, &all);
    }

    /// Prints ` { ... }` if `op` has a body.
    pub fn function_body(&mut self, op: Op) {
        let ir = self.ir();
        if let Some(&body) = op.regions(ir).first().filter(|body| !body.is_empty(ir)) {
            self.write(" ");
            self.region(body, RegionStyle::DEFAULT.without_arguments());
        }
    }

    fn function_arguments(&mut self, op: Op, inputs: &[Type]) {
        let ir = self.ir();
        let entry = op.regions(ir).first().and_then(|body| body.entry(ir));
        let values = entry.map_or(&[][..], |entry| entry.arguments(ir));
        let attributes = dictionaries(ir, op, ARGUMENT_ATTRIBUTES);
        self.write("(");
        self.comma_list(
            inputs.iter().zip(attributes).enumerate(),
            |printer, (index, (&ty, attributes))| match values.get(index) {
                Some(&value) => printer.attributed_argument(value, attributes),
                None => {
                    printer.written_argument_name(index);
                    printer.attributed_type(ty, attributes);
                }
            },
        );
    }

    fn function_results(&mut self, op: Op, results: &[Type]) {
        self.write(")");
        let results = results
            .iter()
            .copied()
            .zip(dictionaries(self.ir(), op, RESULT_ATTRIBUTES));
        if results
            .clone()
            .all(|(_, attributes)| attributes == Attr::EMPTY_DICTIONARY)
        {
            return self.optional_arrow_type_list(results.map(|(ty, _)| ty));
        }
        self.write(" -> (");
        self.comma_list(results, |printer, (ty, attributes)| {
            printer.attributed_type(ty, attributes)
        });
        self.write(")");
    }

    fn attributed_type(&mut self, ty: Type, attributes: Attr) {
        self.ty(ty);
        self.optional_dictionary(attributes);
    }
}

/// The dictionaries in the array attribute `name`, and then empty ones without end.
fn dictionaries<'a>(
    ir: &'a Ir,
    op: Op,
    name: &str,
) -> impl Iterator<Item = Attr> + Clone + use<'a> {
    let listed = op
        .attribute(ir, name)
        .and_then(|array| array.as_array(ir))
        .unwrap_or_default();
    listed
        .iter()
        .copied()
        .chain(std::iter::repeat(Attr::EMPTY_DICTIONARY))
}
