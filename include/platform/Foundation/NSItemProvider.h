// Empty on purpose: it hides Base's header of this name, which declares what Base does not implement.
