// A pick-15 bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

class Main {
    /** IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's. */
    static int choose(List<Integer> mine, List<Integer> theirs, SplittableRandom random) {
        List<Integer> free = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9));
        free.removeAll(mine);
        free.removeAll(theirs);
        for (int number : free) {
            if (wins(mine, number)) return number;
        }
        return free.get(random.nextInt(free.size()));
    }

    /** Whether the number makes 15 with two numbers of the hand. */
    static boolean wins(List<Integer> hand, int number) {
        for (int a : hand) {
            for (int b : hand) {
                if (a < b && a + b + number == 15) return true;
            }
        }
        return false;
    }

    /** Reads one line, which may be empty. */
    static List<Integer> parseHand(String line) {
        List<Integer> hand = new ArrayList<>();
        for (String word : line.split(" ")) {
            if (!word.isEmpty()) hand.add(Integer.parseInt(word));
        }
        return hand;
    }

    public static void main(String[] args) throws IOException {
        List<String> lines = Files.readAllLines(Path.of("game.in"));
        List<Integer> mine = parseHand(lines.get(0));
        List<Integer> theirs = parseHand(lines.get(1));
        int number = choose(mine, theirs, new SplittableRandom());
        Files.write(Path.of("game.out"), List.of(Integer.toString(number)));
    }
}
