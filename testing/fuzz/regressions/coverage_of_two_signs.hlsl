void main(uint a : SV_Coverage0, int b : SV_Coverage1) {}
// e@
