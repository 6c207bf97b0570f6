package rollhold;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * The child process for a solution in Java. program.py describes what it is asked.
 *
 * Its whole life is a fraction of a second, so it does without lambdas, streams and patterns,
 * which are slow to start.
 */
public final class Host {
    static Host running;

    private static final int MAX_STAND_INS = 2000; // in one call. A whole game needs a few hundred

    final Game game;
    Screen screen; // null unless the window is open

    /** Whether a window goes on after a statement of its own has thrown something. */
    boolean forgives;

    private final BufferedReader requests =
        new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private final PrintStream answers = new PrintStream(System.out, false, UTF_8);
    private final String token = requests.readLine();
    private final String windowName;
    private final List<String> replies = new ArrayList<>(); // to this request's steps so far
    private List<String> getters;
    private List<String> watched;
    private List<String> replaced;
    private List<String> mending;
    private boolean mayStandIn;
    private int standIns;

    private Host(String[] arguments) throws IOException {
        int target = Integer.parseInt(arguments[1]);
        game = new Game(arguments[0], target, Integer.parseInt(arguments[2]));
        windowName = arguments.length > 5 ? arguments[5] : "";
    }

    /** The arguments are the class, the target, the dice, a call's two limits, and any window. */
    public static void main(String[] arguments) throws Exception {
        try {
            running = new Host(arguments);
            System.setIn(new ByteArrayInputStream(new byte[0]));
            Watchdog watchdog =
                new Watchdog(Double.parseDouble(arguments[3]), Double.parseDouble(arguments[4]));
            watchdog.start();
            running.send("{\"described\":" + running.game.describe() + "}");
            for (String line; (line = running.requests.readLine()) != null; ) {
                running.play(line.split(";"), watchdog);
            }
        } finally {
            Runtime.getRuntime().halt(0); // whatever threads the student's code has started
        }
    }

    /** Answers for a call that will never end, and ends the host. */
    void giveUp(Fault fault) {
        replies.add(outcome(fault) + "}");
        send("{\"replies\":" + replies + "}");
        Runtime.getRuntime().halt(0);
    }

    private void play(String[] steps, Watchdog watchdog) {
        String[] heading = steps[0].split(" ");
        getters = listed(heading[0]);
        watched = listed(heading[1]);
        game.diePaths = listed(heading[2]);
        replaced = listed(heading[3]);
        replies.clear();
        for (int at = 1; at < steps.length; at++) {
            watchdog.watch(steps[at]);
            String[] words = steps[at].split(" ");
            Bench.begin(words[2]);
            standIns = 0;
            mayStandIn = true;
            Object returned = null;
            Fault fault;
            try {
                returned = obey(words[0], words[1]);
                fault = Bench.slip;
            } catch (Throwable thrown) {
                fault = Fault.of(thrown);
            }
            mayStandIn = false;
            boolean isEndless = fault != null && fault.isEndless();
            boolean looks = words[3].equals("look") && !isEndless;
            replies.add(outcome(fault) + (looks ? look(returned) : "") + "}");
            if (isEndless) {
                break;
            }
        }
        watchdog.watch(null);
        send("{\"replies\":" + replies + "}");
    }

    private Object obey(String verb, String what) throws Throwable {
        if (verb.equals("call")) {
            return game.call(what);
        } else if (verb.equals("hold")) {
            game.hold(what);
        } else if (verb.equals("set")) {
            game.change(listed(what));
        } else if (verb.equals("click")) {
            screen.click(Integer.parseInt(what));
        } else {
            Die.MADE.clear();
            StandIns.RANDOM.setSeed(0);
            game.object = null;
            mending = listed(what);
            forgives = verb.equals("force");
            screen = verb.equals("new") ? null : new Screen();
            StudentLoader loader = game.load(screen != null);
            if (screen == null) {
                game.construct();
            } else {
                screen.open(loader.loadClass(windowName));
            }
        }
        return null;
    }

    /** Starts a step's reply, which is a JSON object. */
    private static String outcome(Fault fault) {
        return "{\"rolls\":" + Bench.ROLLED.size()
            + (fault == null ? "" : ",\"fault\":" + fault.toJson());
    }

    /** Returns the rest of a step's reply: all that it did, and what the getters now say. */
    private String look(Object returned) {
        Fields fields = new Fields(game.object);
        List<Die> dice = game.dice(fields);
        List<Integer> rolled = new ArrayList<>();
        for (Die die : Bench.ROLLED) {
            rolled.add(Json.place(die, dice));
        }
        String reply = ",\"rolled\":" + rolled + ",\"returned\":" + Json.value(returned, dice)
            + "," + Bench.printed() + state(fields, dice);
        List<String> values = new ArrayList<>();
        for (String getter : getters) {
            Bench.begin("-");
            try {
                values.add(Json.value(game.call(getter), dice));
            } catch (Throwable thrown) {
                values.add("null");
            }
        }
        reply += ",\"values\":" + values;
        return screen == null ? reply : reply + ",\"screen\":" + screen.report(dice);
    }

    private String state(Fields fields, List<Die> dice) {
        StringBuilder json = new StringBuilder(",\"dice\":[");
        for (Die die : dice) {
            json.append(die == dice.get(0) ? "[" : ",[").append(die.value).append(',');
            json.append(die.held).append(',').append(die.frozen).append(',');
            json.append(die.blank).append(']');
        }
        json.append("],\"made\":").append(Die.MADE.size());
        json.append(",\"kept\":").append(fields.dice(List.of()).size());
        return json.append(",\"fields\":").append(fields.report(watched, dice)).toString();
    }

    /** Notes the game as soon as it exists, so that we have it even if its constructor fails. */
    void notice(Object made) {
        if (game.isGame(made) && (game.object == null || screen != null)) {
            game.object = made;
        }
    }

    /** Makes and mends a window's game for it, if Rollhold has asked. Returns whether it did. */
    boolean makeMended(String className) throws ReflectiveOperationException {
        if (!mayStandIn || mending.isEmpty() || !className.equals(game.className)) {
            return false;
        }
        mayStandIn = false;
        try {
            game.construct();
        } catch (ReflectiveOperationException charged) {
            // The constructor has lost its own points for this.
        }
        mayStandIn = true;
        game.change(mending);
        StandIns.answer = game.object;
        return true;
    }

    /** Asks Rollhold to do a method's work, if it is to be replaced. Returns whether it did. */
    synchronized boolean standIn(Object self, String name, int number)
            throws IOException, ReflectiveOperationException {
        if (self != game.object || !mayStandIn || !replaced.contains(name)) {
            return false;
        }
        if (++standIns > MAX_STAND_INS) {
            throw new Fault("circles");
        }
        Fields fields = new Fields(game.object);
        List<Die> dice = game.dice(fields);
        send("{\"asking\":[" + replies.size() + "," + Json.quote(name) + "," + number + ","
            + outcome(null) + state(fields, dice) + "}]}");
        String[] words = requests.readLine().split(" ");
        if (words[0].equals("own")) {
            return false;
        }
        for (String place : listed(words[2])) {
            dice.get(Integer.parseInt(place)).roll();
        }
        game.change(listed(words[3]));
        System.out.print(new String(Base64.getMimeDecoder().decode(words[4]), UTF_8));
        StandIns.answer = Game.read(words[1], dice);
        return true;
    }

    private void send(String json) {
        byte[] line = (token + json + "\n").getBytes(UTF_8);
        answers.write(line, 0, line.length);
        answers.flush();
    }

    private static List<String> listed(String words) {
        return words.equals("-") ? List.of() : List.of(words.split(","));
    }
}
