struct Spark {
  float heat : HEAT;
};

void Emit(inout PointStream<Spark> stream, float heat) {
  Spark spark = {heat};
  stream.Append(spark);
}

[maxvertexcount(2)]
void main(line Spark ends[2], inout PointStream<Spark> hot, inout PointStream<Spark> cold) {
  Emit(hot, ends[0].heat);
  Emit(cold, ends[1].heat);
}
