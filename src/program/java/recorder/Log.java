package hanoitrace;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;

/** The log of a run. It is a mapped file, so that every record survives a crash. */
final class Log {
    private final String path = System.getenv("HANOI_TRACE_LOG");
    private final long mostBytes;
    private final RandomAccessFile output;
    /** The pipe through which output passes on its way to that file. */
    private final FileInputStream pipe = new FileInputStream(FileDescriptor.out);
    private ByteBuffer memory;
    private long stored;

    Log(long mostBytes) {
        this.mostBytes = mostBytes;
        try {
            output = new RandomAccessFile(System.getenv("HANOI_TRACE_OUTPUT"), "r");
            map(0);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private void map(long leastBytes) throws IOException {
        // A channel closes itself in a thread that has been interrupted.
        boolean wasInterrupted = Thread.interrupted();
        try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
            int position = memory == null ? 0 : memory.position();
            long size = Math.max(leastBytes, file.length());
            memory = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, size);
            memory.position(position);
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    synchronized void write(int thread, String record) {
        byte[] bytes = (thread + "\t" + printed() + "\t" + record + "\n").getBytes(StandardCharsets.UTF_8);
        while (bytes.length > memory.remaining()) {
            grow();
        }
        memory.put(bytes);
    }

    private void grow() {
        try {
            if (memory.capacity() < mostBytes) {
                map(Math.min(4L * memory.capacity(), mostBytes));
                return;
            }
        } catch (IOException diskIsFull) {
            // The run ends here, as it does at the limit.
        }
        Runtime.getRuntime().halt(1);
    }

    /** How much the program has printed: what is in the file, and what still waits for it. */
    private long printed() {
        try {
            while (true) {
                long storedBefore = stored;
                int waiting = pipe.available();
                stored = output.length();
                if (stored == storedBefore) {
                    return stored + waiting;
                }
            }
        } catch (IOException closedByTheProgram) {
            return stored;
        }
    }

    int position() {
        return memory.position();
    }

    boolean isHalfFull() {
        return position() > mostBytes / 2;
    }

    boolean isAQuarterFull() {
        return position() > mostBytes / 4;
    }

    void stop(String limit) {
        write(0, "stop\t" + limit);
        Runtime.getRuntime().halt(1);
    }
}
