/** A merge sort of n scrambled numbers, for the cost of counting work. */
class Sort {
    static void merge(int[] items, int[] spare, int low, int middle, int high) {
        int left = low;
        int right = middle;
        for (int next = low; next < high; next++) {
            boolean takesLeft = right == high || (left < middle && items[left] <= items[right]); // COUNTED
            spare[next] = takesLeft ? items[left++] : items[right++];
        }
        for (int next = low; next < high; next++) {
            items[next] = spare[next];
        }
    }

    static void sort(int[] items, int[] spare, int low, int high) {
        if (high - low > 1) {
            int middle = (low + high) / 2;
            sort(items, spare, low, middle);
            sort(items, spare, middle, high);
            merge(items, spare, low, middle, high);
        }
    }

    static int run(int size) {
        int[] items = new int[size];
        int[] spare = new int[size];
        for (int i = 0; i < size; i++) {
            items[i] = i * 7919 % 65537;
        }
        sort(items, spare, 0, size);
        return items[0];
    }

    public static void main(String[] words) {
        run(Integer.parseInt(words[0]));
    }
}
