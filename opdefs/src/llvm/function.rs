//! The syntax and the rules of `llvm.func`.

use toy_ir::text::{CustomSyntax, OpParser, OpPrinter};
use toy_ir::{Attr, Context, Ir, Location, OpState, Result, Type, Verify, VerifyParameters};

use super::directives::{optional_case, print_unless};
use super::verify::{self};
use super::{
    CConv, CConvAttr, FuncOp, FunctionType, Linkage, LinkageAttr, SymbolVisibility, UnnamedAddr,
    VScaleRangeAttr, void,
};
use crate::rules::{require, require_plain};

impl FuncOp {
    /// Its `function_type`.
    pub fn signature(self, ir: &Ir) -> FunctionType {
        FunctionType::cast(ir, self.function_type(ir)).expect("a valid function has this type")
    }

    /// The numbers of its `vscale_range`.
    pub fn vscale_bounds(self, ir: &Ir) -> Option<(i64, i64)> {
        let range = self.vscale_range(ir)?;
        (range.min_range(ir).as_i64(ir)).zip(range.max_range(ir).as_i64(ir))
    }

    /// Whether it has no body.
    pub fn is_external(self, ir: &Ir) -> bool {
        self.body(ir).is_empty(ir)
    }
}

/// `internal hidden`, each if it is there.
pub(super) fn parse_linkage(parser: &mut OpParser, state: &mut OpState) {
    let context = parser.context();
    let linkage = optional_case(parser, Linkage::from_keyword).unwrap_or(Linkage::External);
    state.set_attribute(
        context,
        "linkage",
        LinkageAttr::new(context, linkage).into(),
    );
    let visibility = optional_case(parser, SymbolVisibility::from_keyword);
    set_case(
        context,
        state,
        "visibility_",
        visibility.map(SymbolVisibility::value),
    );
}

/// `unnamed_addr` or `local_unnamed_addr`, if it is there.
pub(super) fn parse_unnamed_addr(parser: &mut OpParser, state: &mut OpState) {
    let case = optional_case(parser, UnnamedAddr::from_keyword);
    set_case(
        parser.context(),
        state,
        "unnamed_addr",
        case.map(UnnamedAddr::value),
    );
}

pub(super) fn parse_convention(parser: &mut OpParser, state: &mut OpState) {
    let context = parser.context();
    let convention = optional_case(parser, CConv::from_keyword).unwrap_or(CConv::C);
    state.set_attribute(context, "CConv", CConvAttr::new(context, convention).into());
}

fn set_case(context: &Context, state: &mut OpState, name: &str, case: Option<u64>) {
    let value = Attr::integer(context, Type::I64, case.unwrap_or(0) as i64);
    state.set_attribute(context, name, value);
}

/// The only one of `results`, if there is any.
pub(super) fn sole_result(
    parser: &OpParser,
    at: Location,
    results: &[Type],
) -> Result<Option<Type>> {
    match results {
        [] | [_] => Ok(results.first().copied()),
        _ => Err(parser.error_at(at, "expected zero or one function result")),
    }
}

impl CustomSyntax for FuncOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let context = parser.context();
        parse_linkage(parser, state);
        parse_unnamed_addr(parser, state);
        parse_convention(parser, state);
        let location = parser.location();
        state.set_attribute(context, "sym_name", parser.symbol_name()?);
        let signature = parser.variadic_signature()?;
        let result = sole_result(parser, location, &signature.results)?;
        let result = result.unwrap_or_else(|| void(context));
        let ty = FunctionType::new(context, result, &signature.inputs(), signature.is_variadic);
        ty.verify(context).map_err(|fault| {
            parser.error_at(
                location,
                format_args!("failed to construct function type: {fault}"),
            )
        })?;
        state.set_attribute(context, "function_type", Attr::of_type(context, ty.into()));
        signature.store_attributes(context, state);
        if parser.eat("vscale_range") {
            let mut bound = |before| {
                parser.expect(before)?;
                Result::Ok(Attr::integer(
                    context,
                    Type::I32,
                    parser.integer::<i32>()?.into(),
                ))
            };
            let range = VScaleRangeAttr::new(context, bound("(")?, bound(",")?);
            parser.expect(")")?;
            state.set_attribute(context, "vscale_range", range.into());
        }
        parser.attr_dict_with_keyword(state)?;
        parser.function_body(&signature, state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        print_unless(printer, self.linkage(ir), Linkage::External);
        print_unless(printer, self.visibility(ir), SymbolVisibility::Default);
        print_unless(printer, self.unnamed_addr(ir), UnnamedAddr::None);
        print_unless(printer, self.c_conv(ir), CConv::C);
        printer.write(" ");
        printer.symbol_name(self.sym_name_attr(ir));
        let ty = self.signature(ir);
        let (inputs, result) = (ty.inputs(ir), ty.returned(ir));
        if ty.is_variadic(ir) {
            printer.variadic_signature(*self, &inputs, result.as_slice());
        } else {
            printer.signature(*self, &inputs, result.as_slice());
        }
        if let Some((least, greatest)) = self.vscale_bounds(ir) {
            write!(printer, " vscale_range({least}, {greatest})");
        }
        let written = [
            "vscale_range",
            "sym_name",
            "function_type",
            "arg_attrs",
            "res_attrs",
            "linkage",
            "CConv",
            "visibility_",
            "unnamed_addr",
        ];
        printer.attr_dict_with_keyword(*self, &written);
        printer.function_body(*self);
    }
}

impl Verify for FuncOp {
    fn verify(self, ir: &Ir) -> Result {
        let (ty, linkage) = (self.signature(ir), self.linkage(ir));
        let inputs = ty.inputs(ir);
        let lists = [
            ("argument", self.arg_attrs(ir), inputs.len()),
            ("result", self.res_attrs(ir), ty.returned(ir).iter().len()),
        ];
        for (noun, list, wanted) in lists {
            let found = list
                .and_then(|list| list.as_array(ir))
                .map_or(wanted, <[_]>::len);
            require(
                ir,
                *self,
                found == wanted,
                format_args!(
                    "expects {noun} attribute array to have the same number of elements as the number \
                 of function {noun}s, got {found}, but expected {wanted}"
                ),
            )?;
        }
        let holds = !matches!(linkage, Linkage::Common | Linkage::Appending);
        require(
            ir,
            *self,
            holds,
            format_args!("functions cannot have '{linkage}' linkage"),
        )?;
        verify::alignment(ir, *self, self.alignment(ir))?;
        let fits = |(least, greatest)| i32::try_from(least).and(i32::try_from(greatest)).is_ok();
        let holds = self.vscale_range(ir).is_none() || self.vscale_bounds(ir).is_some_and(fits);
        require(
            ir,
            *self,
            holds,
            "needs integers of 32 bits in 'vscale_range'",
        )?;
        let Some(entry) = self.body(ir).entry(ir) else {
            let holds = matches!(linkage, Linkage::External | Linkage::ExternWeak);
            let message = "external functions must have 'external' or 'extern_weak' linkage";
            return require(ir, *self, holds, message);
        };
        let conflict = self.no_inline(ir) && self.always_inline(ir);
        require_plain(
            ir,
            *self,
            !conflict,
            "no_inline and always_inline attributes are incompatible",
        )?;
        let holds = self.no_inline(ir) || !self.optimize_none(ir);
        require(
            ir,
            *self,
            holds,
            "with optimize_none must also be no_inline",
        )?;
        let (arguments, count) = (entry.argument_types(ir), inputs.len());
        require(
            ir,
            *self,
            arguments.len() == count,
            format_args!("entry block must have {count} arguments to match function signature"),
        )?;
        for (index, (&found, &wanted)) in arguments.iter().zip(&inputs).enumerate() {
            require(
                ir,
                *self,
                found == wanted,
                format_args!(
                    "type of entry block argument #{index}('{}') must match the type of the \
                 corresponding argument in function signature('{}')",
                    found.display(ir),
                    wanted.display(ir)
                ),
            )?;
        }
        Ok(())
    }
}
