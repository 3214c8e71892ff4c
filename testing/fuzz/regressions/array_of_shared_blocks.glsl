#version 460
#extension GL_EXT_shared_memory_block : require
shared Tile { int count; } tiles[2];
void main() { tiles[1].count++; }
// f@
