// RUN: toy-tblgen --print-records %s | toy-filecheck %s

// CHECK-LABEL: class Box<int Box:width = ?, int Box:height = !mul(Box:width, 2)> {
// CHECK:         int area = !mul(w, h);
class Box<int width, int height = !mul(width, 2)> {
  int w = width;
  int h = height;
  int area = !mul(w, h);
}
class Labelled { string label = "<" # NAME # ">"; }
class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
class Node { Node next = ?; }

// CHECK-LABEL: def A_Default { // Box Labelled
// CHECK:         int area = 18;
// CHECK-NEXT:    string label = "<A_Default>";
def A_Default : Box<3>, Labelled;

// A `let` reaches the fields that depend on it, and the body's wins over an enclosing one.
// CHECK-LABEL: def B_Late {
// CHECK:         int area = 70;
let w = 10, h = 1 in
def B_Late : Box<height = 2, width = 1> { let h = 7; }

// CHECK-LABEL: def C_Instances {
// CHECK-NEXT:    Box first = [[SHARED:anonymous_[0-9]+]];
// CHECK-NEXT:    Box second = [[SHARED]];
// CHECK-NEXT:    int recursive = 120;
def C_Instances {
  Box first = Box<5>;
  Box second = Box<!add(2, 3)>;
  int recursive = Factorial<5>.value;
}

// CHECK-LABEL: def D_Ring {
// CHECK-NEXT:    Node next = D_Ring;
def D_Ring : Node { let next = D_Ring; }

// CHECK-LABEL: def E_Bits {
// CHECK-NEXT:    bits<2> operand = { ?, ? };
// CHECK-NEXT:    bits<6> word = { 1, 0, ?, 1, operand{1}, operand{0} };
// CHECK-NEXT:    int top = 2;
def E_Bits {
  bits<2> operand;
  bits<6> word;
  let word{5...4} = 0b10;
  let word{2} = true;
  let word{1-0} = operand;
  int top = word{5, 4};
}
