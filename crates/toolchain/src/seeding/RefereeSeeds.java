package refereeseeds;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Random numbers that follow from REFEREE_MOVE_SEED. A bot's code is edited to use them; see seeding.toml. */
public final class RefereeSeeds {
    private static final String MOVE_SEED = System.getenv("REFEREE_MOVE_SEED");
    private static final SplittableRandom SEEDS =
        MOVE_SEED == null ? new SplittableRandom() : new SplittableRandom(Long.parseUnsignedLong(MOVE_SEED));
    private static final Random SHARED = new Random(next());

    public static synchronized long next() {
        return SEEDS.nextLong();
    }

    /** In place of a reading of the clock, and as large as one in milliseconds. */
    public static long time() {
        return (1L << 40) + (next() >>> 24);
    }

    /** In place of Math.random. */
    public static double random() {
        return SHARED.nextDouble();
    }

    /** These two are in place of Collections.shuffle. */
    public static void shuffle(List<?> list) {
        Collections.shuffle(list, SHARED);
    }

    public static void shuffle(List<?> list, Random random) {
        Collections.shuffle(list, random);
    }

    /** In place of ThreadLocalRandom. */
    @SuppressWarnings("serial")
    public static final class PerThread extends Random {
        private static final ThreadLocal<PerThread> OWN = new ThreadLocal<PerThread>();
        private final SplittableRandom numbers = new SplittableRandom(RefereeSeeds.next());

        public static PerThread current() {
            PerThread own = OWN.get();
            if (own == null) {
                own = new PerThread();
                OWN.set(own);
            }
            return own;
        }

        @Override
        protected int next(int bits) {
            return numbers.nextInt() >>> (32 - bits);
        }

        // Before Java 17, Random lacks the methods below.

        public int nextInt(int least, int bound) {
            return numbers.nextInt(least, bound);
        }

        public long nextLong(long bound) {
            return numbers.nextLong(bound);
        }

        public long nextLong(long least, long bound) {
            return numbers.nextLong(least, bound);
        }

        public double nextDouble(double bound) {
            return numbers.nextDouble(bound);
        }

        public double nextDouble(double least, double bound) {
            return numbers.nextDouble(least, bound);
        }
    }
}
