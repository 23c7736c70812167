// Prints a number below 48 from each source.
import static java.lang.Math.*;

import java.util.*;
import java.util.concurrent.ThreadLocalRandom;

public class Draws {
    public static void main(String[] arguments) {
        List<Integer> all = new ArrayList<>();
        for (int number = 0; number < 48; number++) all.add(number);
        Collections.shuffle(all);
        ThreadLocalRandom local = ThreadLocalRandom.current();
        long seed = System.currentTimeMillis();
        int[] numbers = {
            new Random().nextInt(48), (int) (Math.random() * 48), local.nextInt(0, 48), all.get(0),
            new Random(System.currentTimeMillis()).nextInt(48), new SplittableRandom().nextInt(48),
            (int) (random() * 48), (int) (seed % 48),
        };
        for (int number : numbers) System.out.print(number + " ");
    }
}
