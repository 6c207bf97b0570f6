import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The child process for a solution in Java. program.py describes what it is asked. */
public final class Host {
    static Host running;

    private static final String QUIETLY = "quietly ";

    private final BufferedReader questions =
        new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private final PrintStream replies = new PrintStream(System.out, true, UTF_8);
    private final String token;
    private final String className;
    private final String windowName;
    private final int target;
    private final int dice;

    private final Map<String, Method> methods = new HashMap<>();
    private StudentLoader loader;
    private Class<?> gameClass;
    private Object game;
    private Screen screen; // null unless the window is open
    private List<String> replaced = List.of();
    private boolean mayStandIn;

    private Host(String[] arguments) throws IOException {
        className = arguments[0];
        target = Integer.parseInt(arguments[1]);
        dice = Integer.parseInt(arguments[2]);
        windowName = arguments.length > 4 ? arguments[4] : "";
        token = questions.readLine();
    }

    /** The arguments are the class, the target, the dice, a call's seconds, and any window. */
    public static void main(String[] arguments) throws Exception {
        running = new Host(arguments);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        running.serve(Double.parseDouble(arguments[3]));
        Runtime.getRuntime().halt(0);
    }

    private void serve(double seconds) throws Exception {
        Watchdog watchdog = new Watchdog(seconds, () -> {
            replies.println(token + "{\"too_slow\":true}");
            Runtime.getRuntime().halt(0);
        });
        watchdog.start();
        replies.println(token + describe());
        for (String line = questions.readLine(); line != null; line = questions.readLine()) {
            watchdog.watch(line);
            boolean isQuiet = line.startsWith(QUIETLY);
            String answer = answer(line.substring(isQuiet ? QUIETLY.length() : 0), isQuiet);
            watchdog.watch(null);
            if (!isQuiet) {
                replies.println(token + answer);
            }
        }
    }

    /** Loads the student's class. It is loaded afresh if static fields could hold an old game. */
    private void load(boolean withWindow) throws Exception {
        if (loader != null && loader.hasFakeSwing == withWindow && !loader.hasStaticState()) {
            return;
        }
        loader = new StudentLoader(withWindow);
        gameClass = loader.loadClass(className);
        methods.clear();
        for (Class<?> at = gameClass; at.getClassLoader() == loader; at = at.getSuperclass()) {
            for (Method method : at.getDeclaredMethods()) {
                method.setAccessible(true);
                methods.putIfAbsent(method.getName() + "/" + method.getParameterCount(), method);
            }
        }
    }

    private String describe() throws Exception {
        load(false);
        List<String> found = new ArrayList<>();
        for (Method method : methods.values()) {
            int parameters = method.getParameterCount();
            if (parameters == 0 || parameters == 1 && method.getReturnType() == GVdie.class) {
                boolean isPrivate = Modifier.isPrivate(method.getModifiers());
                found.add(List.of(Json.quote(method.getName()), isPrivate, parameters).toString());
            }
        }
        int wanted = simplestConstructor(gameClass).getParameterCount();
        return "{\"error\":\"\",\"methods\":" + found + ",\"parameters\":" + wanted + "}";
    }

    /** Obeys one request, and reports what happened and what the getters now say. */
    private String answer(String request, boolean isQuiet) {
        String[] words = request.split(" ");
        Bench.begin(words[2]);
        mayStandIn = !isQuiet;
        String outcome;
        try {
            outcome = "\"returned\":" + Json.value(obey(words[0], words[1]))
                + ",\"error\":" + Json.quote(Bench.slip);
        } catch (Throwable thrown) {
            outcome = "\"error\":" + Json.quote(Bench.explain(thrown))
                + ",\"needs_screen\":" + (screen != null && Bench.needsScreen(thrown));
        }
        // Reading the fields is slow. The getters are always called, as they may change the game.
        String reply = isQuiet ? "" : "{" + outcome + "," + Bench.report() + "," + state();
        List<String> values = new ArrayList<>();
        mayStandIn = false;
        for (int at = 3; at < words.length; at++) {
            values.add(get(words[at]));
        }
        String shown = screen == null ? "" : ",\"screen\":" + screen.report();
        return reply + ",\"values\":" + values + shown + "}";
    }

    private Object obey(String verb, String what) throws Throwable {
        if (verb.equals("call")) {
            return call(what);
        } else if (verb.equals("set")) {
            Fields.change(game, what, dice);
        } else if (verb.equals("click")) {
            screen.click(Integer.parseInt(what));
        } else {
            GVdie.MADE.clear();
            StandIns.RANDOM.setSeed(0);
            replaced = List.of(what.split(","));
            game = null;
            screen = verb.equals("open") ? new Screen() : null;
            load(screen != null);
            if (screen == null) {
                construct(gameClass);
            } else {
                screen.open(loader.loadClass(windowName));
            }
        }
        return null;
    }

    /** Calls a method, which is given as "name" or as "name:number". */
    private Object call(String what) throws Exception {
        String[] parts = what.split(":");
        return parts.length == 1
            ? methods.get(what + "/0").invoke(game)
            : methods.get(parts[0] + "/1").invoke(game, Integer.valueOf(parts[1]));
    }

    private String get(String getter) {
        Bench.begin("-");
        try {
            return Json.value(call(getter));
        } catch (Throwable thrown) {
            return "null";
        }
    }

    private String state() {
        List<List<Object>> all = new ArrayList<>();
        for (GVdie die : GVdie.MADE.subList(0, Math.min(1000, GVdie.MADE.size()))) {
            all.add(List.of(die.value, die.held, die.frozen, die.blank));
        }
        return "\"fields\":" + Fields.report(game) + ",\"dice\":" + all;
    }

    /** Notes the game as soon as it exists, so that we have it even if its constructor fails. */
    void notice(Object made) {
        if (gameClass.isInstance(made) && (game == null || screen != null)) {
            game = made;
        }
    }

    /** Asks Rollhold to do a method's work, if it is to be replaced. Returns whether it did. */
    synchronized boolean standIn(Object self, String name, int number) {
        if (self != game || !mayStandIn || !replaced.contains(name)) {
            return false;
        }
        String request = "{\"stand_in\":[" + Json.quote(name) + "," + number + "],";
        replies.println(token + request + "\"rolled\":" + Bench.ROLLED + "," + state() + "}");
        try {
            return follow(questions.readLine().split(" "));
        } catch (IOException closed) {
            throw new UncheckedIOException(closed);
        }
    }

    /** Carries out Rollhold's answer to standIn. */
    private boolean follow(String[] words) {
        if (words[0].equals("halt")) {
            throw new GVdie.Halt("it went round and round without ending");
        }
        if (words[0].equals("own")) {
            return false;
        }
        for (String die : words[2].equals("-") ? new String[0] : words[2].split(",")) {
            GVdie.MADE.get(Integer.parseInt(die)).roll();
        }
        Fields.change(game, words[3], dice);
        System.out.print(new String(Base64.getMimeDecoder().decode(words[4]), UTF_8));
        StandIns.answer = Fields.read(words[1]);
        return true;
    }

    Object construct(Class<?> type) throws Exception {
        Constructor<?> constructor = simplestConstructor(type);
        constructor.setAccessible(true);
        Class<?>[] types = constructor.getParameterTypes();
        Object made = constructor.newInstance(Arrays.stream(types).map(this::likelyValue).toArray());
        notice(made);
        return made;
    }

    private static Constructor<?> simplestConstructor(Class<?> type) {
        Comparator<Constructor<?>> order = Comparator.comparing(Constructor::getParameterCount);
        return Collections.min(
            List.of(type.getDeclaredConstructors()), order.thenComparing(Constructor::toString));
    }

    /** Returns an argument for a constructor that should have had no parameters. */
    private Object likelyValue(Class<?> type) {
        if (type == String.class) {
            return "Player";
        }
        if (type == GVdie.class) {
            return new GVdie();
        }
        if (type == int.class) {
            return target;
        }
        return Array.get(Array.newInstance(type, 1), 0); // the type's own zero: 0, false or null
    }
}
