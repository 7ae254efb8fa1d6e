//! The `--print-records` form of `llvm-tblgen`.

use std::io::{self, Write};

use crate::limits::on_deep_stack;
use crate::{Record, Records};

impl Records {
    /// Writes all classes and then all defs, sorted by name, as `llvm-tblgen --print-records` does.
    pub fn write_text(&self, out: &mut (dyn Write + Send)) -> io::Result<()> {
        on_deep_stack(|| self.print_records(out))?
    }

    fn print_records(&self, out: &mut dyn Write) -> io::Result<()> {
        let sections = [
            ("Classes", "class", sorted(self.classes())),
            ("Defs", "def", sorted(self.defs())),
        ];
        for (title, keyword, records) in sections {
            writeln!(out, "------------- {title} -----------------")?;
            for record in records {
                write!(out, "{keyword} {}", self.store.show_record(record.id))?;
            }
        }
        Ok(())
    }
}

pub(crate) fn sorted<'a>(records: impl Iterator<Item = Record<'a>>) -> Vec<Record<'a>> {
    let mut records: Vec<_> = records.collect();
    records.sort_by_cached_key(|record| record.name());
    records
}
