// The lane types as GLSL: an invocation is one lane.
#define KERNEL_BEGIN
#define KERNEL_END
#define KERNEL
#define UNROLL
#define IN(type) type

#define Float float
#define Int int
#define Mask bool

#define splat(value) (value)
#define every_lane(condition) (condition)
#define any_lane(mask) (mask)
#define to_float(value) float(value)
#define to_int(value) int(value)
#define bits_of(value) floatBitsToInt(value)
#define from_bits(value) intBitsToFloat(value)

float select(bool mask, float if_set, float if_clear) { return mask ? if_set : if_clear; }
int select(bool mask, int if_set, int if_clear) { return mask ? if_set : if_clear; }
int wrapping_product(int a, int b) { return a * b; }
int wrapping_difference(int a, int b) { return a - b; }
