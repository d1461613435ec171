import java.util.Arrays;

public class MergeSort {
    static void sort(int[] items, int from, int to) {
        if (to - from > 1) {
            int middle = (from + to) / 2;
            sort(items, from, middle);
            sort(items, middle, to);
            merge(items, from, middle, to);
        }
    }

    static void merge(int[] items, int from, int middle, int to) {
        int[] left = Arrays.copyOfRange(items, from, middle);
        int taken = 0;
        for (int next = from; taken < left.length; next++) {
            boolean takesLeft = middle == to || left[taken] <= items[middle];
            items[next] = takesLeft ? left[taken++] : items[middle++];
        }
        System.out.println(Arrays.toString(items));
    }

    public static void main(String[] args) {
        sort(new int[] {7, 3, 9, 1}, 0, 4);
    }
}
