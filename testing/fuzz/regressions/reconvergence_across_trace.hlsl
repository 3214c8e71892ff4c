struct Data { int value; };
void main() { Data data = {1}; CallShader(0, data); }
// si@
