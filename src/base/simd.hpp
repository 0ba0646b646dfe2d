#pragma once

#include <immintrin.h>
#include <bit>

#include "base/types.hpp"

// All instructions that are particular to x86. Emscripten maps them to those of WebAssembly. The rest of the program
// uses the compiler's own vectors.
namespace unmoor::simd {

using Words = u32 __attribute__((vector_size(16)));

/// A bit for each of 32 values of one or two bytes, set where it is not 0.
template <class T>
[[gnu::always_inline]] inline u32 nonzero_of_32(const T* values) {
    const auto load = [&](int half) { return _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(values) + half); };
    const __m256i zero = _mm256_setzero_si256();
    if constexpr (sizeof(T) == 1) {
        return ~static_cast<u32>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(load(0), zero)));
    } else {
        static_assert(sizeof(T) == 2);
        const __m256i packed = _mm256_packs_epi16(_mm256_cmpeq_epi16(load(0), zero), _mm256_cmpeq_epi16(load(1), zero));
        return ~static_cast<u32>(_mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, 0b11'01'10'00)));
    }
}

/// Whether 16 values of two bytes are all the same.
template <class T>
[[gnu::always_inline]] inline bool are_16_equal(const T* values) {
    static_assert(sizeof(T) == 2);
    const __m256i all = _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(values));
    return _mm256_movemask_epi8(_mm256_cmpeq_epi16(all, _mm256_set1_epi16(static_cast<i16>(values[0])))) == -1;
}

/// The entry of `table` for each of `indices`, which are from 0 to 3.
[[gnu::always_inline]] inline Words look_up(Words table, Words indices) {
    return std::bit_cast<Words>(_mm_permutevar_ps(std::bit_cast<__m128>(table), std::bit_cast<__m128i>(indices)));
}

}  // namespace unmoor::simd
