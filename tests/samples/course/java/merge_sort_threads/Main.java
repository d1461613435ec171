import java.util.Arrays;
import java.util.Random;

/** Merge sort, with each half of the array given to its own thread. */
public class Main {
    static class Sorter extends Thread {
        private final int[] part;
        int calls;

        Sorter(int[] part) {
            this.part = part;
        }

        @Override
        public void run() {
            sort(0, part.length);
        }

        private void sort(int lo, int hi) {
            calls++;
            if (hi - lo < 2) return;
            int mid = (lo + hi) >>> 1;
            sort(lo, mid);
            sort(mid, hi);
            int[] merged = merge(Arrays.copyOfRange(part, lo, mid), Arrays.copyOfRange(part, mid, hi));
            System.arraycopy(merged, 0, part, lo, merged.length);
        }
    }

    static int[] merge(int[] a, int[] b) {
        int[] out = new int[a.length + b.length];
        for (int i = 0, j = 0, k = 0; k < out.length; k++) {
            out[k] = j == b.length || (i < a.length && a[i] <= b[j]) ? a[i++] : b[j++];
        }
        return out;
    }

    public static void main(String[] args) throws InterruptedException {
        Random random = new Random(7);
        int[] data = new int[24];
        for (int i = 0; i < data.length; i++) data[i] = random.nextInt(100);
        Sorter left = new Sorter(Arrays.copyOfRange(data, 0, 12));
        Sorter right = new Sorter(Arrays.copyOfRange(data, 12, 24));
        left.start();
        right.start();
        left.join();
        right.join();
        System.out.println(Arrays.toString(merge(left.part, right.part)));
        System.out.println(left.calls + " + " + right.calls + " calls");
    }
}
