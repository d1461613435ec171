package edu.cs2.adt;

import java.util.*;

public class MinHeap<T> {
    @SuppressWarnings("unchecked")
    private T[] items = (T[]) new Object[2];
    private int count;
    private final Comparator<T> order;

    public MinHeap(Comparator<T> order) { this.order = order; }

    public boolean isEmpty() { return count == 0; }

    public void insert(T item) {
        if (count + 1 == items.length) items = Arrays.copyOf(items, 2 * items.length);
        items[++count] = item;
        swim(count);
    }

    public T removeMin() {
        assert count > 0 : "empty heap";
        T min = items[1];
        items[1] = items[count--];
        sink(1);
        return min;
    }

    private boolean less(int i, int j) { return order.compare(items[i], items[j]) < 0; }

    private void swim(int k) {
        if (k > 1 && less(k, k >> 1)) {
            Collections.swap(Arrays.asList(items), k, k >> 1);
            this.swim(k >> 1);
        }
    }

    private void sink(int k) {
        int child = k << 1;
        if (child < count && less(child + 1, child)) child++;
        if (child > count || !less(child, k)) return;
        Collections.swap(Arrays.asList(items), k, child);
        this.sink(child);
    }
}
