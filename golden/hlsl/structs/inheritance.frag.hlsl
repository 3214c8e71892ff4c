struct Shape {
  float2 center;
  void Move(float2 by) { center += by; }
};

struct Circle : Shape {
  float radius;
  float Distance(float2 p) { return length(p - center) - radius; }
};

void Reset(inout Shape shape) { shape.center.y = 0; }

float4 main(float2 p : P) : SV_Target {
  Circle circle = {1, 2, 3};
  circle.Move(p);
  Reset(circle);
  return circle.Distance(p);
}
