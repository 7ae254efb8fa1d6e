//! The flags that choose how IR is printed.

use toy_ir::text::PrintOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Printing")]
pub struct PrintFlags {
    /// Print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Print without aliases
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// Name values after the names in their locations
    #[arg(long)]
    mlir_use_nameloc_as_prefix: bool,
    /// Leave out the data of constants with more than N elements
    #[arg(long, value_name = "N")]
    mlir_elide_elementsattrs_if_larger: Option<usize>,
}

impl PrintFlags {
    /// The options for printing IR that has been verified.
    pub fn options(&self) -> PrintOptions {
        let mut options = PrintOptions::default();
        options.generic = self.mlir_print_op_generic;
        options.debug_info = self.mlir_print_debuginfo;
        options.local_scope = self.mlir_print_local_scope;
        options.elide_elements_above = self.mlir_elide_elementsattrs_if_larger;
        options.names_from_locations = self.mlir_use_nameloc_as_prefix;
        options.assume_valid = true;
        options
    }
}
