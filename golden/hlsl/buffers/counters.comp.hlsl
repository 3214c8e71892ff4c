// flags: dxc -spirv -T cs_6_0
// A buffer takes its counter with it through a parameter.
RWStructuredBuffer<uint> lists[2];
ConsumeStructuredBuffer<uint> pending;

void Push(RWStructuredBuffer<uint> list, uint value) { list[list.IncrementCounter()] = value; }

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) { Push(lists[group], pending.Consume()); }
