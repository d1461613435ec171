#ifndef HEAPSORT_H
#define HEAPSORT_H

#define EXCHANGE(x, y) ({ __typeof__(x) kept = (x); (x) = (y); (y) = kept; })

/* C has no templates, so this macro writes one heapsort for each element type. */
#define DEFINE_HEAPSORT(T, LESS)                                   \
    static void sift_##T(T a[], int n, int i) {                    \
        int child = 2 * i + 1;                                     \
        if (child + 1 < n && LESS(a[child], a[child + 1])) child++; \
        if (child >= n || !LESS(a[i], a[child])) return;           \
        EXCHANGE(a[i], a[child]);                                  \
        sift_##T(a, n, child);                                     \
    }                                                              \
    static void sort_##T(T a[], int n) {                           \
        for (int i = n / 2; i-- > 0;) sift_##T(a, n, i);           \
        while (--n > 0) {                                          \
            EXCHANGE(a[0], a[n]);                                  \
            sift_##T(a, n, 0);                                     \
        }                                                          \
    }

#endif
