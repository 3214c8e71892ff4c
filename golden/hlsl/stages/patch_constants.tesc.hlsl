// An array for each control point takes a location for each of its elements.
struct Point {
  float weights[2] : WEIGHTS;
  float height : HEIGHT;
};
struct Factors {
  float edges[2] : SV_TessFactor;
  float middle : MIDDLE;
};

Factors Subdivide(OutputPatch<Point, 2> points) {
  Factors factors = {{1, 8}, points[0].height + points[1].height};
  return factors;
}

[domain("isoline")]
[partitioning("integer")]
[outputtopology("line")]
[outputcontrolpoints(2)]
[patchconstantfunc("Subdivide")]
Point main(InputPatch<Point, 2> points, uint id : SV_OutputControlPointID) { return points[id]; }
