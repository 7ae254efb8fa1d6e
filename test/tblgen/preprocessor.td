// RUN: toy-tblgen %s | toy-filecheck %s --check-prefixes=CHECK,NARROW
// RUN: toy-tblgen -D WIDE %s | toy-filecheck %s --check-prefixes=CHECK,WIDE

// CHECK: def Included {
include "unguarded.inc"
include "unguarded.inc"

/* Comments /* nest */ and hide include "nothing.td" */
#define LOCAL
def Word {
#ifdef WIDE
  // WIDE: int width = 64;
  int width = 64;
  #ifndef LOCAL
    a disabled line need not be "TableGen
  #endif
#else // WIDE
  // NARROW: int width = 32;
  int width = 32;
#endif
}
