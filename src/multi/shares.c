#include "shares.h"

void oc__deal(const double *shares, size_t members, size_t count, size_t *starts) {
    double total = 0;
    double before = 0;
    for (size_t i = 0; i < members; i++) total += shares ? shares[i] : 1;
    for (size_t i = 0; i < members; i++) {
        starts[i] = before < total ? (size_t)(before / total * (double)count + 0.5) : count;
        before += shares ? shares[i] : 1;
    }
    starts[members] = count;
}
