# Leaves only `main` public, as in an executable.
/@main(/!s/^llvm.func \(@.*{\)$/llvm.func internal \1/
