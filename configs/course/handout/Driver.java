import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import matchsticks.Move;
import student.Agent;

/** Asks the student's agent for one move. */
public class Driver {
    public static void main(String[] arguments) throws IOException {
        String[] sizes = Files.readString(Path.of("rows.txt")).trim().split(" ");
        int[] rows = new int[sizes.length];
        Arrays.setAll(rows, row -> Integer.parseInt(sizes[row]));
        Move move = new Agent().choose(rows);
        Files.writeString(Path.of("move.txt"), move.row + " " + move.matches + "\n");
    }
}
