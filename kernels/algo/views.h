/*
 * What src/algo/source.c builds a program from. A view `n` has the type n_t and the functions n_get and n_set for one
 * element, n_load and n_store for a run of OC_RUN that starts at a multiple of that. A function `n` has n_call, on
 * operands of type n_x. Each takes all of the kernel's parameters, and is inlined. A macro here makes one of those
 * functions for one kind of view, out of its children's.
 */
#define OC_JOIN(a, b) a##b
#define OC_TYPE(view) OC_JOIN(view, _t)
#define OC_GET(view, i) OC_JOIN(view, _get)(OC_ARGS, i)
#define OC_SET(view, i, value) OC_JOIN(view, _set)(OC_ARGS, i, value)
#define OC_LOAD(view, i, run) OC_JOIN(view, _load)(OC_ARGS, i, run)
#define OC_STORE(view, i, run) OC_JOIN(view, _store)(OC_ARGS, i, run)
#define OC_VALUE(view) OC_GET(view, 0)
#define OC_CALL(function, a, b) OC_JOIN(function, _call)(OC_ARGS, a, b)
#define OC_POINTER(Type, view) ((global Type *)(OC_JOIN(view, _memory) + OC_JOIN(view, _offset)))

#define OC_GETTER(n) OC_INLINE n##_t n##_get(OC_PARAMS, size_t i)
#define OC_SETTER(n) OC_INLINE void n##_set(OC_PARAMS, size_t i, n##_t value)
#define OC_LOADER(n) OC_INLINE void n##_load(OC_PARAMS, size_t i, n##_t *run)
#define OC_STORER(n) OC_INLINE void n##_store(OC_PARAMS, size_t i, const n##_t *run)
#define OC_UNARY(n) OC_INLINE n##_t n##_call(OC_PARAMS, n##_x x, size_t i)
#define OC_BINARY(n) OC_INLINE n##_t n##_call(OC_PARAMS, n##_x a, n##_x b)

#if OC_STYLE_SUB_GROUPS
#define OC_KERNEL_ATTRIBUTES __attribute__((intel_reqd_sub_group_size(OC_WARP)))
#else
#define OC_KERNEL_ATTRIBUTES
#endif

#define OC_KERNEL kernel __attribute__((reqd_work_group_size(OC_GROUP, 1, 1))) OC_KERNEL_ATTRIBUTES void
/* PoCL 7.1 can run a lone work-item twice if a branch has a barrier, and adds those where it sees no item's index. */
#if OC_GROUP == 1
#define oc_group_id() get_global_id(0)
#define oc_item_id() 0U
#define oc_group_fence(memory)
#else
#define oc_group_id() get_group_id(0)
#define oc_item_id() ((uint)get_local_id(0))
#define oc_group_fence(memory) barrier(memory)
#endif
#define oc_group_sync() oc_group_fence(CLK_LOCAL_MEM_FENCE)

#define OC_ITEMS (OC_RUN * OC_ROWS)
#define OC_TILE (OC_GROUP * OC_ITEMS)
/* What a CPU works out in one vectorised loop. */
#define OC_CHUNK (OC_ROWS % 4 ? OC_RUN : 4 * OC_RUN)

#define OC_UNROLLED(k, count) _Pragma("unroll") for (uint k = 0; k < (count); k++)
#define OC_ROLLED(k, count) _Pragma("unroll 1") for (size_t k = 0; k < (count); k++)
/* Registers need constant indices. Elsewhere these loops are long, or hold barriers. */
#if OC_STYLE_PTX || OC_STYLE_SUB_GROUPS
#define OC_EACH(k, count) OC_UNROLLED(k, count)
#else
#define OC_EACH(k, count) for (uint k = 0; k < (count); k++)
#endif

/* Runs the statement that follows once, if the condition on `name` holds. */
#define OC_WITH(name, value, condition) for (uint name = (value), once = 1; once && (condition); once = 0)

/* `words` is the value's bytes; those past its end are padding. */
#define OC_IN_WORDS(Type, count, Word)                                                                                 \
    union {                                                                                                            \
        Type at[count];                                                                                                \
        Word words[((count) * sizeof(Type) + sizeof(Word) - 1) / sizeof(Word)];                                        \
    }

#define OC_LOAD_EACH(n)                                                                                                \
    OC_LOADER(n) {                                                                                                     \
        OC_UNROLLED(k, OC_RUN) run[k] = OC_GET(n, i + k);                                                              \
    }
#define OC_STORE_EACH(n)                                                                                               \
    OC_STORER(n) {                                                                                                     \
        OC_UNROLLED(k, OC_RUN) OC_SET(n, i + k, run[k]);                                                               \
    }

/* Memory that is aligned for its type. */
#define OC_TYPED_GET(n, step)                                                                                          \
    OC_GETTER(n) {                                                                                                     \
        return OC_POINTER(const n##_t, n)[i * step];                                                                   \
    }
#define OC_TYPED_SET(n, step)                                                                                          \
    OC_SETTER(n) {                                                                                                     \
        OC_POINTER(n##_t, n)[i * step] = value;                                                                        \
    }

/* Any other memory, in the widest words that its place allows. */
#define OC_WORDS_GET(n, Word, step, count)                                                                             \
    OC_GETTER(n) {                                                                                                     \
        OC_IN_WORDS(n##_t, 1, Word) all;                                                                               \
        all.words[sizeof all / sizeof(Word) - 1] = 0;                                                                  \
        OC_UNROLLED(w, count) all.words[w] = OC_POINTER(const Word, n)[i * step + w];                                  \
        return all.at[0];                                                                                              \
    }
#define OC_WORDS_SET(n, Word, step, count)                                                                             \
    OC_SETTER(n) {                                                                                                     \
        OC_IN_WORDS(n##_t, 1, Word) all;                                                                               \
        all.at[0] = value;                                                                                             \
        OC_UNROLLED(w, count) OC_POINTER(Word, n)[i * step + w] = all.words[w];                                        \
    }

#define OC_PUT(word, address) *(address) = word
#if defined(OC_STREAMS) && defined(__has_builtin)
#if __has_builtin(__builtin_nontemporal_store)
/* An output that the cache cannot hold need not be read into it first. */
#undef OC_PUT
#define OC_PUT(word, address) __builtin_nontemporal_store(word, address)
#endif
#endif

#define OC_WORDS_LOAD(n, Word)                                                                                         \
    OC_LOADER(n) {                                                                                                     \
        OC_IN_WORDS(n##_t, OC_RUN, Word) all;                                                                          \
        global const Word *from = (global const Word *)(OC_POINTER(const n##_t, n) + i);                               \
        OC_UNROLLED(w, sizeof all / sizeof(Word)) all.words[w] = from[w];                                              \
        OC_UNROLLED(k, OC_RUN) run[k] = all.at[k];                                                                     \
    }
#define OC_WORDS_STORE(n, Word)                                                                                        \
    OC_STORER(n) {                                                                                                     \
        OC_IN_WORDS(n##_t, OC_RUN, Word) all;                                                                          \
        global Word *to = (global Word *)(OC_POINTER(n##_t, n) + i);                                                   \
        OC_UNROLLED(k, OC_RUN) all.at[k] = run[k];                                                                     \
        OC_UNROLLED(w, sizeof all / sizeof(Word)) OC_PUT(all.words[w], to + w);                                        \
    }

#define OC_VALUE_GET(n)                                                                                                \
    OC_GETTER(n) {                                                                                                     \
        return n##_value;                                                                                              \
    }
#define OC_COUNTING_GET(n)                                                                                             \
    OC_GETTER(n) {                                                                                                     \
        return i;                                                                                                      \
    }
#define OC_ZERO_GET(n)                                                                                                 \
    OC_GETTER(n) {                                                                                                     \
        union {                                                                                                        \
            uint words[(sizeof(n##_t) + 3) / 4];                                                                       \
            n##_t value;                                                                                               \
        } zero = { { 0 } };                                                                                            \
        return zero.value;                                                                                             \
    }
#define OC_REPEATED_GET(n, view)                                                                                       \
    OC_GETTER(n) {                                                                                                     \
        return OC_VALUE(view);                                                                                         \
    }
#define OC_DISCARD_SET(n)                                                                                              \
    OC_SETTER(n) {}

/* `convert` and `back` are conversion functions, casts, or nothing. */
#define OC_CONVERTED_GET(n, view, convert)                                                                             \
    OC_GETTER(n) {                                                                                                     \
        return convert(OC_GET(view, i));                                                                               \
    }                                                                                                                  \
    OC_LOADER(n) {                                                                                                     \
        view##_t given[OC_RUN];                                                                                        \
        OC_LOAD(view, i, given);                                                                                       \
        OC_UNROLLED(k, OC_RUN) run[k] = convert(given[k]);                                                             \
    }
#define OC_CONVERTED_SET(n, view, back)                                                                                \
    OC_SETTER(n) {                                                                                                     \
        OC_SET(view, i, back(value));                                                                                  \
    }                                                                                                                  \
    OC_STORER(n) {                                                                                                     \
        view##_t wanted[OC_RUN];                                                                                       \
        OC_UNROLLED(k, OC_RUN) wanted[k] = back(run[k]);                                                               \
        OC_STORE(view, i, wanted);                                                                                     \
    }

#define OC_LOAD_MEMBER(view, member)                                                                                   \
    {                                                                                                                  \
        view##_t part[OC_RUN];                                                                                         \
        OC_LOAD(view, i, part);                                                                                        \
        OC_UNROLLED(k, OC_RUN) run[k].member = part[k];                                                                \
    }
#define OC_STORE_MEMBER(view, member)                                                                                  \
    {                                                                                                                  \
        view##_t part[OC_RUN];                                                                                         \
        OC_UNROLLED(k, OC_RUN) part[k] = run[k].member;                                                                \
        OC_STORE(view, i, part);                                                                                       \
    }

#define OC_TRANSFORMED_GET(n, view, function)                                                                          \
    OC_GETTER(n) {                                                                                                     \
        return OC_CALL(function, OC_GET(view, i), i);                                                                  \
    }                                                                                                                  \
    OC_LOADER(n) {                                                                                                     \
        view##_t given[OC_RUN];                                                                                        \
        OC_LOAD(view, i, given);                                                                                       \
        OC_UNROLLED(k, OC_RUN) run[k] = OC_CALL(function, given[k], i + k);                                            \
    }

#define OC_PERMUTED_GET(n, view, indices, count, zero)                                                                 \
    OC_GETTER(n) {                                                                                                     \
        ulong at = OC_GET(indices, i);                                                                                 \
        if (at < OC_VALUE(count)) return OC_GET(view, at);                                                             \
        return OC_VALUE(zero);                                                                                         \
    }
#define OC_PERMUTED_SET(n, view, indices, count, zero)                                                                 \
    OC_SETTER(n) {                                                                                                     \
        ulong at = OC_GET(indices, i);                                                                                 \
        if (at < OC_VALUE(count)) OC_SET(view, at, value);                                                             \
    }

/* A count on the device may leave it fewer elements than are asked of it. */
#define OC_REVERSED_GET(n, view, count)                                                                                \
    OC_GETTER(n) {                                                                                                     \
        return OC_GET(view, i < OC_VALUE(count) ? OC_VALUE(count) - 1 - i : 0);                                        \
    }
#define OC_REVERSED_SET(n, view, count)                                                                                \
    OC_SETTER(n) {                                                                                                     \
        if (i < OC_VALUE(count)) OC_SET(view, OC_VALUE(count) - 1 - i, value);                                         \
    }

#define OC_LEAST_GET(n, a, b)                                                                                          \
    OC_GETTER(n) {                                                                                                     \
        return min(convert_uint_sat(OC_VALUE(a)), convert_uint_sat(OC_VALUE(b)));                                      \
    }

#define OC_COMPARE_FIELD(Scalar, part, offset, count)                                                                  \
    OC_UNROLLED(k, count)                                                                                              \
    same &= ((const Scalar *)((const uchar *)&a part + offset))[k] ==                                                  \
            ((const Scalar *)((const uchar *)&b part + offset))[k];
