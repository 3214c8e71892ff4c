export int One() { return 1; }
// ra@
