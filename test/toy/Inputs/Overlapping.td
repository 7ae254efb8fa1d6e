// Operators that look like parts of the grammar. Each gives its right operand.
include "toy/Dialect.td"

defvar symbols = [">=", "<", "<-", "=", "==", "=-", "*-", "-[", ".*", ".x", "(+)", "(", "[[", "]]", "{", "+#"];
foreach index = !range(symbols) in {
  def Toy_Second#index : Toy_ElementwiseOp<"second" # index> { let spelling = Infix<symbols[index], 5>; }
  def : Elementwise<(!cast<Op>("Toy_Second" # index) $a, $b), (replaceWithValue $b)>;
}
