// flags: -E
#define CALL(f, ...) f(0, ##__VA_ARGS__)
#define SLOT(kind, n) register(kind##n)
#define NAME(x) #x
Texture2D map : SLOT(t, 3);
CALL(a) CALL(b, 1.xxx, 2) NAME(a + "b") __COUNTER__ __COUNTER__
