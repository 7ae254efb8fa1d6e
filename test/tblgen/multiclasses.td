// RUN: toy-tblgen %s | toy-filecheck %s

class Tagged { string tag = "none"; }

multiclass Lanes<int count> {
  foreach lane = !range(count) in
    if !eq(lane, 0) then
      def _first { int index = lane; }
    else
      def other # lane # _ # NAME { int index = lane; }
}
multiclass Wide<int count> : Lanes<count> {
  defm _half : Lanes<!div(count, 2)>;
}

// CHECK-LABEL: def All {
// CHECK-NEXT:    list<Tagged> members = [V_first, other1_V, V_half_first];
// CHECK-LABEL: def V_first { // Tagged
// CHECK-NEXT:    int index = 0;
// CHECK-NEXT:    string tag = "vector";
defset list<Tagged> Members = {
  let tag = "vector" in defm V : Wide<2>, Tagged;
}
def All { list<Tagged> members = Members; }

// CHECK: def anonymous_0_first {
// CHECK: def anonymous_1_first {
foreach unused = {1...2} in defm : Lanes<1>;

// CHECK-LABEL: def other1_V {
// CHECK-NEXT:    int index = 1;
