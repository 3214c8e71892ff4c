[[vk::image_format("rg16i")]] Buffer<uint> numbers;
uint main() : SV_Target { return numbers[0]; }
// e@
