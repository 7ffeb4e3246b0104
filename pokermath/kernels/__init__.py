"""What kernels are written with: compiling, array types, bits, vectors and random numbers."""
