//! The `dlti` dialect: attributes that describe a target.

use rustc_hash::FxHashSet;
use toy_ir::text::{CustomParameters, Delimiter, ParametricSyntaxFunctions, Parser, Printer};
use toy_ir::{Attr, Context, Ir, NamedAttr, Op, Parameter, Parametric, Result};

use crate::rules::plain_error;

toy_ir::include_td!("src/dlti/Dialect.td");

/// The keys that a layout may have under the dialect's own prefix.
const LAYOUT_KEYS: [&str; 9] = [
    "alloca_memory_space",
    "default_memory_space",
    "endianness",
    "function_pointer_alignment",
    "global_memory_space",
    "legal_int_widths",
    "mangling_mode",
    "program_memory_space",
    "stack_alignment",
];

/// `<key = value, ...>`. An entry may also be written as an attribute.
const TABLE_SYNTAX: ParametricSyntaxFunctions = ParametricSyntaxFunctions {
    parse: |parser| {
        let (context, mut entries) = (parser.context(), Vec::new());
        parser.comma_list(Delimiter::Angle, |parser| {
            let mut entry = match parser.optional_string()? {
                Some(key) => Attr::string(context, key),
                None => parser.attribute()?,
            };
            if DataLayoutEntryAttr::cast(context, entry).is_none() {
                check_key(parser, entry)?;
                parser.expect("=")?;
                entry = *DataLayoutEntryAttr::new(context, entry, parser.attribute()?);
            }
            entries.push(Parameter::Attr(entry));
            Ok(())
        })?;
        Ok(vec![Parameter::Array(entries.into())])
    },
    print: |printer, table| {
        let [Parameter::Array(entries)] = table.parameters() else {
            return;
        };
        printer.write("<");
        printer.comma_list(entries, |printer, entry| {
            if let &Parameter::Attr(entry) = entry
                && let Some(entry) = entry.as_parametric(printer.context())
            {
                print_pair(printer, entry, " = ");
            }
        });
        printer.write(">");
    },
};

impl CustomParameters for DataLayoutEntryAttr {
    fn parse(parser: &mut Parser) -> Result<Vec<Parameter>> {
        parser.expect("<")?;
        let key = parser.attribute()?;
        check_key(parser, key)?;
        parser.expect(",")?;
        let value = parser.attribute()?;
        parser.expect(">")?;
        Ok(vec![Parameter::Attr(key), Parameter::Attr(value)])
    }

    fn print(printer: &mut Printer, entry: &Parametric) {
        printer.write("<");
        print_pair(printer, entry, ", ");
        printer.write(">");
    }
}

fn check_key(parser: &Parser, key: Attr) -> Result {
    let context = parser.context();
    if key.as_type(context).is_none() && key.as_bytes(context).is_none() {
        return Err(parser.error("expected a type or a quoted string"));
    }
    Ok(())
}

fn print_pair(printer: &mut Printer, entry: &Parametric, separator: &str) {
    if let &[Parameter::Attr(key), Parameter::Attr(value)] = entry.parameters() {
        printer.attribute(key);
        printer.write(separator);
        printer.attribute(value);
    }
}

fn pairs(context: &Context, entries: &[Attr]) -> impl Iterator<Item = (Attr, Attr)> {
    let entries = entries
        .iter()
        .filter_map(|&entry| DataLayoutEntryAttr::cast(context, entry));
    entries.map(|entry| (entry.key(context), entry.value(context)))
}

fn verify_table(context: &Context, mnemonic: &str, entries: &[Attr]) -> Result<(), String> {
    let mut seen = FxHashSet::default();
    for (key, value) in pairs(context, entries) {
        let shown = key.display(context);
        if key.as_str(context) == Some("") {
            return Err("empty string as DLTI key is not allowed".into());
        } else if !seen.insert(key) {
            return Err(format!("repeated DLTI key: {shown}"));
        } else if mnemonic.starts_with("target_") && key.as_type(context).is_some() {
            return Err(format!("type as DLTI key is not allowed: {shown}"));
        } else if mnemonic == "target_system_spec"
            && TargetDeviceSpecAttr::cast(context, value).is_none()
        {
            return Err(format!(
                "value associated with key {shown} is not a DLTI device spec"
            ));
        }
    }
    Ok(())
}

fn verify_attribute(ir: &Ir, op: Op, attribute: NamedAttr) -> Result {
    let name = attribute.name.as_str(ir).unwrap_or_default();
    let is_table = matches!(
        name,
        "dlti.dl_spec" | "dlti.map" | "dlti.target_system_spec"
    );
    if is_table
        && attribute
            .value
            .as_parametric(ir)
            .is_none_or(|it| it.name() != name)
    {
        return Err(plain_error(
            ir,
            op,
            format_args!("'{name}' is expected to be a #{name} attribute"),
        ));
    }
    let Some(layout) = DataLayoutSpecAttr::cast(ir, attribute.value) else {
        return Ok(());
    };
    for (key, value) in pairs(ir, &layout.entries(ir)) {
        match key.as_str(ir).and_then(|key| key.strip_prefix("dlti.")) {
            Some("endianness") if !matches!(value.as_str(ir), Some("big" | "little")) => {
                return Err(plain_error(
                    ir,
                    op,
                    "'dlti.endianness' data layout entry is expected to be either 'big' or 'little'",
                ));
            }
            Some(key) if !LAYOUT_KEYS.contains(&key) => {
                return Err(plain_error(
                    ir,
                    op,
                    format_args!("unknown data layout entry name: dlti.{key}"),
                ));
            }
            _ => {}
        }
    }
    Ok(())
}
