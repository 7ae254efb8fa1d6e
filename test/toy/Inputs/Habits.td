// Spellings that are habits from other languages, unless they are declared.
include "toy/Dialect.td"

defvar symbols = ["@", "//", "**", "+=", "=="];
foreach index = !range(symbols) in
  def Toy_Habit#index : Toy_ElementwiseOp<"habit" # index> { let spelling = Infix<symbols[index], 5>; }
def Toy_HabitIf : Toy_ElementwiseOp<"habit_if"> { let spelling = Builtin<"if">; }
