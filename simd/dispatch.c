#include "simd/simd.h"

#include "base/error.h"
#include "base/text.h"

extern const kernels scalar_kernels, sse2_kernels, avx2_kernels, avx512_kernels, neon_kernels;

const kernels *kernels_available(size_t index) {
    const kernels *sets[] = {
#if defined(__x86_64__)
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512vl")
            ? &avx512_kernels
            : NULL,
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") ? &avx2_kernels : NULL,
        &sse2_kernels,
#elif defined(__aarch64__)
        &neon_kernels,
#endif
        &scalar_kernels
    };
    const kernels **set = sets;
    for (; *set != &scalar_kernels; set++)
        if (*set && index-- == 0)
            return *set;
    return index == 0 ? *set : NULL;
}

throng_status kernels_named(const char *name, const kernels **kernels, throng_error *error) {
    bool automatic = !name || text_same(text_of(name), text_of("auto"));
    for (size_t i = 0; (*kernels = kernels_available(i)); i++)
        if (automatic || text_same(text_of(name), text_of((*kernels)->name)))
            return THRONG_OK;
    return REFUSE(error, "this machine does not run '%.*s'; it runs from 'scalar' up to '%s'",
                  QUOTE(text_of(name)), kernels_available(0)->name);
}
