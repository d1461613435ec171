package hanoitrace;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/** A number for each object, which neither keeps it alive nor calls its hashCode. */
final class Identities {
    private static final Map<Identity, Identity> KNOWN = new HashMap<>();
    private static final ReferenceQueue<Object> DEAD = new ReferenceQueue<>();
    private static long count;

    private Identities() {}

    static synchronized Identity of(Object value) {
        for (Reference<?> dead = DEAD.poll(); dead != null; dead = DEAD.poll()) {
            KNOWN.remove(dead);
        }
        Identity known = KNOWN.get(new Identity(value, null, 0));
        if (known == null) {
            known = new Identity(value, DEAD, ++count);
            KNOWN.put(known, known);
        }
        return known;
    }

    static final class Identity extends WeakReference<Object> {
        final long number;
        /** What was last logged of the object, and at which step it was last read. */
        String record;
        int step;
        private final int hash;

        Identity(Object value, ReferenceQueue<Object> queue, long number) {
            super(value, queue);
            this.number = number;
            hash = System.identityHashCode(value);
        }

        @Override public int hashCode() { return hash; }

        @Override public boolean equals(Object other) {
            return this == other || other instanceof Identity && get() != null && get() == ((Identity) other).get();
        }
    }
}
