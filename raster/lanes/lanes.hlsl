// The lane types as HLSL: a thread is one lane.
#define KERNEL_BEGIN
#define KERNEL_END
#define KERNEL
#define UNROLL  // glslang would unroll at once, and a driver then takes four times as long.
#define IN(type) type

#define Float float
#define Int int
#define Mask bool

#define splat(value) (value)
#define every_lane(condition) (condition)
#define any_lane(mask) (mask)
#define to_float(value) float(value)
#define to_int(value) int(value)
#define bits_of(value) asint(float(value))
#define from_bits(value) asfloat(int(value))

// HLSL 2021 has this built in.
#if !defined(__HLSL_VERSION) || __HLSL_VERSION < 2021
#define select(mask, if_set, if_clear) ((mask) ? (if_set) : (if_clear))
#endif
int wrapping_product(int a, int b) { return a * b; }
int wrapping_difference(int a, int b) { return a - b; }
