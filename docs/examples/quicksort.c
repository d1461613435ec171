#include <stdio.h>

void swap(int a[], int i, int j) {
    int kept = a[i];
    a[i] = a[j];
    a[j] = kept;
}

int partition(int a[], int lo, int hi) {
    int pivot = a[hi];
    int i = lo;
    for (int j = lo; j < hi; j++) {
        if (a[j] < pivot) {
            swap(a, i, j);
            i++;
        }
    }
    swap(a, i, hi);
    return i;
}

void quicksort(int a[], int lo, int hi) {
    if (lo >= hi) return;
    int middle = partition(a, lo, hi);
    quicksort(a, lo, middle - 1);
    quicksort(a, middle + 1, hi);
}

int main(void) {
    int a[] = {7, 2, 9, 1, 5, 4};
    quicksort(a, 0, 5);
    for (int i = 0; i < 6; i++) printf("%d\n", a[i]);
    return 0;
}
