/* The kernels of this build. One for another instruction set is a header and a row of the table. */
#include "checkers/engine/network/layout.h"

static int always(void) { return 1; }

#include "plain.h"
#if CHECKERS_X86
#include "avx2.h"
#include "avx512.h"
#elif defined(__wasm_simd128__)
#include "wasm.h"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "neon.h"
#ifdef __ARM_FEATURE_DOTPROD /* as on every Apple processor */
#define NEON_DOT
#define has_neon_dot always
#include "neon.h"
#elif defined(__linux__) && (!defined(__clang__) || __clang_major__ >= 16)
#include <sys/auxv.h>
#define NEON_DOT USING("arch=armv8.2-a+dotprod")
static int has_neon_dot(void) { return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0; }
#include "neon.h"
#endif
#endif

typedef struct {
    const char *name;
    int (*runs_here)(void);
    Kernel run;
} KernelChoice;

/* The first that runs here is the default. */
static const KernelChoice KERNEL_CHOICES[] = {
#if CHECKERS_X86
    {"avx512", has_avx512, avx512_kernel},
    {"avx2", has_avx2, avx2_kernel},
#elif defined(__wasm_simd128__)
    {"wasm", always, wasm_kernel},
#elif defined(__aarch64__) || defined(_M_ARM64)
#ifdef NEON_DOT
    {"neon", has_neon_dot, neon_dot_kernel},
#endif
    {"neon", always, neon_kernel},
#endif
    {"portable", always, plain_kernel},
};

#define KERNEL_COUNT (int)(sizeof KERNEL_CHOICES / sizeof *KERNEL_CHOICES)
