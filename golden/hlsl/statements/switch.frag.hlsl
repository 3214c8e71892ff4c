float4 main(nointerpolation uint mode : MODE) : SV_Target {
  float level = 0;
  [branch] switch (mode) {
    case 0:
      level = 1;  // Falls through.
    case 1: {
      const float step = 0.5;
      level += step;
      break;
    }
    default:
      discard;
  }
  return level;
}
