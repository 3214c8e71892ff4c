vk::SpirvType<33, 1, 1, vk::Literal<vk::integral_constant<uint, 8> > > values[3];
void main() {}
// eH
