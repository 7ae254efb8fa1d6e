//! The metadata that tells a debugger the source line of each function and instruction.

use toy_ir::{Attr, Op};
use toy_opdefs::llvm::FuncOp;

use super::Exporter;
use super::spelling::Quoted;

/// The node of the compile unit, and that of the function being written with its file.
#[derive(Clone, Copy, Default)]
pub(super) struct Scopes {
    unit: Option<usize>,
    function: Option<(usize, Attr)>,
}

impl Exporter<'_> {
    /// Attaches a subprogram to the function being defined, if lines are wanted and any is known.
    pub(super) fn function_line(&mut self, function: FuncOp) {
        let (ir, Some(scopes)) = (self.ir, self.scopes) else {
            return;
        };
        let mut positions = function.walk(ir).map(|op| op.location(ir));
        let own = function.location(ir).file_position(ir);
        let Some((name, line, _)) = own.or_else(|| positions.find_map(|it| it.file_position(ir)))
        else {
            self.scopes = Some(Scopes {
                function: None,
                ..scopes
            });
            return;
        };
        let file = self.file(name);
        let unit = scopes.unit.unwrap_or_else(|| {
            self.named_node(
                "llvm.module.flags",
                r#"!{i32 2, !"Debug Info Version", i32 3}"#,
            );
            let fields = format!("language: DW_LANG_C, file: {file}, emissionKind: LineTablesOnly");
            self.named_node("llvm.dbg.cu", &format!("distinct !DICompileUnit({fields})"))
        });
        let symbol = Quoted(function.sym_name_attr(ir).as_bytes(ir).unwrap_or_default());
        let node = self.node(&format!(
            "distinct !DISubprogram(name: {symbol}, file: {file}, line: {line}, scopeLine: {line}, \
             type: !DISubroutineType(types: !{{}}), spFlags: DISPFlagDefinition, unit: !{unit})"
        ));
        write!(self.out, " !dbg !{node}");
        self.scopes = Some(Scopes {
            unit: Some(unit),
            function: Some((node, name)),
        });
    }

    /// Attaches the position of `op` to the instruction just written. Line 0 stands for none.
    pub(super) fn instruction_line(&mut self, op: Op) {
        let Some((node, own)) = self.scopes.and_then(|scopes| scopes.function) else {
            return;
        };
        let position = op.location(self.ir).file_position(self.ir);
        let (name, line, column) = position.unwrap_or((own, 0, 0));
        let scope = if name == own {
            format!("!{node}")
        } else {
            let file = self.file(name);
            format!("!DILexicalBlockFile(scope: !{node}, file: {file}, discriminator: 0)")
        };
        // LLVM's columns have 16 bits.
        let column = u16::try_from(column).unwrap_or(0);
        write!(
            self.out,
            ", !dbg !DILocation(line: {line}, column: {column}, scope: {scope})"
        );
    }

    fn file(&self, name: Attr) -> String {
        let name = Quoted(name.as_bytes(self.ir).unwrap_or_default());
        format!(r#"!DIFile(filename: {name}, directory: "")"#)
    }
}
