//! Stands in for `mod verify`, which needs the declared interfaces. Delete it when they land.
#![allow(missing_docs)]
pub fn verify(_: &crate::Ir, _: crate::Op) -> crate::Result {
    Ok(())
}
