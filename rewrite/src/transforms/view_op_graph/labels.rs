//! The text in the nodes and clusters of the graph.

use std::fmt::{Display, Write};

use rustc_hash::FxHashSet;
use toy_ir::text::ValueNames;
use toy_ir::{Attr, AttrKind, Ir, Op, OpFlag, Type, Value};

use super::ViewOpGraph;

/// An array or a constant with more elements than this is shown without them.
const MAX_ELEMENTS: usize = 16;
/// Some versions of Graphviz refuse a string with 16 KB on one line.
const MAX_LINE: usize = 8 << 10;

/// Writes what stands between the quotes of a `label`.
pub(super) struct Labels<'a> {
    pub(super) options: &'a ViewOpGraph,
    pub(super) ir: &'a Ir,
    pub(super) names: ValueNames<'a>,
}

impl Labels<'_> {
    /// The label of an op without regions: its operands, then itself, then its results.
    pub(super) fn record(&self, op: Op) -> String {
        let ir = self.ir;
        let row =
            |fields: Vec<String>| (!fields.is_empty()).then(|| format!("{{{}}}", fields.join("|")));
        let operands = self
            .operand_ports(op)
            .map(|(it, port)| format!("<{port}> {}", self.names.of_value(it)));
        let results = op.results(ir).map(|result| self.definition(result));
        let attributes = self.attributes(op);
        let gap = if attributes.is_empty() { "" } else { r"\l" };
        let middle = format!(r"{}\l{gap}{attributes}", escaped(op.name(ir)));
        let rows = [
            row(operands.collect()),
            Some(middle),
            row(results.collect()),
        ];
        format!(
            "{{{}}}",
            Vec::from_iter(rows.into_iter().flatten()).join("|")
        )
    }

    /// The label of an op with regions.
    pub(super) fn title(&self, op: Op) -> String {
        let ir = self.ir;
        let mut title = escaped(op.name(ir));
        if self.options.print_result_types {
            let types = op.results(ir).map(|it| it.ty(ir).display(ir).to_string());
            // Outside a record, angle brackets mean nothing.
            let types = escaped(Vec::from_iter(types).join(", "));
            _ = write!(
                title,
                " : ({})",
                types.replace(r"\<", "<").replace(r"\>", ">")
            );
        }
        if self.options.print_attrs {
            _ = write!(title, r"\l{}", self.attributes(op));
        }
        title
    }

    /// The field of a result or of a block's argument.
    pub(super) fn definition(&self, value: Value) -> String {
        let mut field = format!(
            "<{}> {}",
            self.port("res", value),
            self.names.of_value(value)
        );
        if self.options.print_result_types {
            _ = write!(
                field,
                " {}",
                self.shortened(value.ty(self.ir).display(self.ir))
            );
        }
        field
    }

    /// Each operand with the name of its field. A value that is used again gets a field of its own.
    pub(super) fn operand_ports(&self, op: Op) -> impl Iterator<Item = (Value, String)> {
        let mut seen = FxHashSet::default();
        let operands = op.operands(self.ir).iter().enumerate();
        operands.map(move |(index, &value)| {
            if seen.insert(value) {
                (value, self.port("arg", value))
            } else {
                (value, self.port(&format!("arg{index}"), value))
            }
        })
    }

    /// A name for the field of `value` that needs no quotes.
    pub(super) fn port(&self, role: &str, value: Value) -> String {
        let mut port = role.to_owned();
        for character in self.names.of_value(value).chars() {
            match character {
                '%' | '#' => port.push('_'),
                '-' | '.' | '$' => _ = write!(port, "_{:X}", u32::from(character)),
                _ => port.push(character),
            }
        }
        port
    }

    /// A line for each property and attribute, in the order of their names.
    fn attributes(&self, op: Op) -> String {
        let ir = self.ir;
        if !self.options.print_attrs {
            return String::new();
        }
        let declared = op.kind(ir).decl().properties.iter().enumerate();
        let mut entries = Vec::new();
        if !op.has(ir, OpFlag::Unregistered) {
            let set = declared
                .filter_map(|(index, it)| Some((it.name.as_bytes(), op.property(ir, index)?)));
            entries.extend(set);
        }
        let others = op.attributes(ir).iter();
        entries.extend(others.map(|it| (it.name.as_bytes(ir).unwrap_or_default(), it.value)));
        entries.sort_by_key(|entry| entry.0);
        let lines = entries.into_iter().map(|(name, value)| {
            let name = escaped(String::from_utf8_lossy(name));
            format!(r"{name}: {}\l", self.attribute(value))
        });
        lines.collect()
    }

    fn attribute(&self, attr: Attr) -> String {
        let ir = self.ir;
        match *attr.kind(ir) {
            AttrKind::Dense(ref elements) if elements.is_splat() => Some(escaped(attr.display(ir))),
            AttrKind::Dense(ref elements) => self.without_elements(elements.ty()),
            AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::Sparse { ty, .. } => self.without_elements(ty),
            AttrKind::Array(ref elements) if elements.len() > MAX_ELEMENTS => Some("[...]".into()),
            _ => None,
        }
        .unwrap_or_else(|| self.shortened(attr.display(ir)))
    }

    /// What stands for a constant of the type `ty`, if that is large.
    fn without_elements(&self, ty: Type) -> Option<String> {
        let shape = ty.shape(self.ir)?;
        let count = shape
            .iter()
            .fold(1, |count: i64, &size| count.saturating_mul(size));
        let (open, close) = ("[".repeat(shape.len()), "]".repeat(shape.len()));
        (count > MAX_ELEMENTS as i64)
            .then(|| format!("{open}...{close} : {}", escaped(ty.display(self.ir))))
    }

    fn shortened(&self, text: impl Display) -> String {
        let mut text = text.to_string();
        if let Some((end, _)) = text.char_indices().nth(self.options.max_label_len as usize) {
            text.replace_range(end.., "...");
        }
        escaped(text)
    }
}

/// A label between quotes. A long one goes on over several lines, which does not change it.
pub(super) fn quoted(label: &str) -> String {
    let (mut text, mut line_start) = (String::from('"'), 0);
    let mut is_escaped = false;
    for character in label.chars() {
        if !is_escaped && text.len() - line_start >= MAX_LINE {
            text += "\\\n";
            line_start = text.len();
        }
        is_escaped = !is_escaped && character == '\\';
        text.push(character);
    }
    text + "\""
}

/// Text that Graphviz shows as it is, even in a record. A control character is shown as in MLIR text.
fn escaped(text: impl Display) -> String {
    let mut label = String::new();
    for character in text.to_string().chars() {
        match character {
            '"' | '\\' | '{' | '}' | '<' | '>' | '|' => label.extend(['\\', character]),
            // A record would run several spaces together.
            ' ' if label.ends_with(' ') => label += r"\ ",
            '&' => label += "&amp;",
            '\0'..' ' | '\x7F' => _ = write!(label, r"\\{:02X}", u32::from(character)),
            _ => label.push(character),
        }
    }
    label
}
