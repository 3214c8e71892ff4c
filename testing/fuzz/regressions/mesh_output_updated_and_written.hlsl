struct Vertex { float shade : SHADE; };
[outputtopology("point")] [numthreads(1, 1, 1)]
void main(out vertices Vertex points[1], out indices uint order[1]) { ++points[0].shade = 4; }
// h@
