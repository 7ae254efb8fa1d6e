#include <stdio.h>

void show(double real, double imaginary) { printf("%g %g\n", real, imaginary); }
