//! The passes that rewrite one dialect in terms of simpler ones.

mod scf_to_cf;

pub use scf_to_cf::ConvertScfToCf;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.register::<ConvertScfToCf>();
mod arith_expand;

pub use arith_expand::ArithExpand;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.register::<ArithExpand>();
}
