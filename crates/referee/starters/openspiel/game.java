// A bot for any of OpenSpiel's games. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Random;
import java.util.StringTokenizer;

class Game {
    // IMPROVE HERE: this takes any legal action.
    static long choose(int seat, long[] legal, long[] history, String knowledge) {
        return legal[new Random().nextInt(legal.length)];
    }

    // Reads one line, which may be empty.
    static long[] numbers(String line) {
        StringTokenizer words = new StringTokenizer(line);
        long[] all = new long[words.countTokens()];
        for (int index = 0; index < all.length; index++) all[index] = Long.parseLong(words.nextToken());
        return all;
    }

    public static void main(String[] arguments) throws IOException {
        String input = new String(Files.readAllBytes(Paths.get("game.in")), StandardCharsets.UTF_8);
        String[] parts = input.split("\n", 4);
        long action = choose(Integer.parseInt(parts[0]), numbers(parts[1]), numbers(parts[2]), parts[3]);
        Files.write(Paths.get("game.out"), Long.toString(action).getBytes(StandardCharsets.UTF_8));
    }
}
