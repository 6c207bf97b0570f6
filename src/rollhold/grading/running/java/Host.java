import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** The child process for a solution in Java. program.py describes what it is asked. */
public final class Host {
    private static final int MAX_PRINTED = 200_000;
    private static boolean needsStream = true;
    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (size() + length > MAX_PRINTED) {
                needsStream = true; // the old one is left halfway through a write
                throw new GVdie.Halt("it printed more than 200,000 characters");
            }
            super.write(bytes, start, length);
        }
    };
    private static final List<Integer> ROLLED = new ArrayList<>();
    private static String faces = "";
    private static int lastRoll; // how much had been printed by then

    private final String className;
    private final int target;
    private final Map<String, Method> methods = new HashMap<>();
    private Object game;

    private Host(String className, int target) {
        this.className = className;
        this.target = target;
    }

    /** The arguments are the class's name, the game's target, and the seconds that a call has. */
    public static void main(String[] arguments) throws Exception {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream replies = new PrintStream(System.out, true, UTF_8);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Host host = new Host(arguments[0], Integer.parseInt(arguments[1]));
        String token = questions.readLine();
        Watchdog watchdog = new Watchdog(Double.parseDouble(arguments[2]), () -> {
            replies.println(token + "{\"too_slow\":true}");
            Runtime.getRuntime().halt(0);
        });
        watchdog.start();
        replies.println(token + host.describe());
        for (String line = questions.readLine(); line != null; line = questions.readLine()) {
            watchdog.watch(line);
            String answer = host.answer(line.split(" "));
            watchdog.watch(null);
            replies.println(token + answer);
        }
        Runtime.getRuntime().halt(0);
    }

    static int nextFace(int die) {
        if (ROLLED.size() == faces.length()) {
            throw new GVdie.Halt("it rolled more dice than it should");
        }
        lastRoll = PRINTED.size();
        ROLLED.add(die);
        return faces.charAt(ROLLED.size() - 1) - '0';
    }

    /** Afresh for each game, so that nothing is left over in static fields. */
    private Class<?> load() throws Exception {
        URL[] folder = {Paths.get("classes").toUri().toURL()};
        Class<?> loaded = Class.forName(className, false, new URLClassLoader(folder));
        methods.clear();
        for (Class<?> at = loaded; at.getClassLoader() != null; at = at.getSuperclass()) {
            for (Method method : at.getDeclaredMethods()) {
                method.setAccessible(true);
                methods.putIfAbsent(method.getName() + "/" + method.getParameterCount(), method);
            }
        }
        return loaded;
    }

    private String describe() throws Exception {
        int wanted = simplestConstructor(load()).getParameterCount();
        List<String> found = new ArrayList<>();
        for (Method method : methods.values()) {
            int parameters = method.getParameterCount();
            if (parameters == 0 || parameters == 1 && method.getReturnType() == GVdie.class) {
                boolean isPrivate = Modifier.isPrivate(method.getModifiers());
                found.add("[" + quote(method.getName()) + "," + isPrivate + "]");
            }
        }
        return "{\"error\":\"\",\"methods\":" + found + ",\"parameters\":" + wanted + "}";
    }

    private String answer(String[] words) {
        begin(words[2]);
        String error = "";
        try {
            obey(words[0], words[1]);
        } catch (Throwable thrown) {
            error = explain(thrown);
        }
        byte[] printed = PRINTED.toByteArray();
        StringBuilder reply = new StringBuilder("{\"error\":" + quote(error));
        reply.append(",\"printed\":" + quote(new String(printed, 0, lastRoll, UTF_8)));
        int rest = printed.length - lastRoll;
        reply.append(",\"ending\":" + quote(new String(printed, lastRoll, rest, UTF_8)));
        reply.append(",\"rolled\":" + ROLLED);
        List<String> values = new ArrayList<>();
        for (int at = 3; at < words.length; at++) {
            values.add(get(words[at].split(":")));
        }
        List<List<Object>> dice = new ArrayList<>();
        for (GVdie die : GVdie.MADE.subList(0, Math.min(1000, GVdie.MADE.size()))) {
            dice.add(List.of(die.value, die.held, die.frozen, die.blank));
        }
        return reply + ",\"values\":" + values + ",\"dice\":" + dice + "}";
    }

    private void obey(String verb, String what) throws Exception {
        if (verb.equals("new")) {
            GVdie.MADE.clear();
            StandIns.RANDOM.setSeed(0);
            Constructor<?> constructor = simplestConstructor(load());
            constructor.setAccessible(true);
            Class<?>[] types = constructor.getParameterTypes();
            game = constructor.newInstance(Arrays.stream(types).map(this::likelyValue).toArray());
        } else if (verb.equals("call")) {
            methods.get(what + "/0").invoke(game);
        } else if (verb.equals("hold") && !what.equals("-")) {
            for (String die : what.split(",")) {
                GVdie.MADE.get(Integer.parseInt(die)).held = true;
            }
        }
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

    private String get(String[] getter) {
        begin("-");
        try {
            Object value = getter.length == 1
                ? methods.get(getter[0] + "/0").invoke(game)
                : methods.get(getter[0] + "/1").invoke(game, Integer.valueOf(getter[1]));
            if (value instanceof GVdie) {
                return "[" + ((GVdie) value).number + "]";
            }
            if (value instanceof Integer || value instanceof Long || value instanceof Boolean) {
                return value.toString();
            }
            return quote(value == null ? "nothing" : "a " + value.getClass().getSimpleName());
        } catch (Throwable thrown) {
            return quote("no answer: " + explain(thrown));
        }
    }

    private static void begin(String script) {
        faces = script.replace("-", "");
        lastRoll = 0;
        ROLLED.clear();
        if (needsStream) {
            System.setOut(new PrintStream(PRINTED, true, UTF_8));
            needsStream = false;
        }
        PRINTED.reset();
    }

    private String explain(Throwable thrown) {
        boolean wrapped = thrown instanceof InvocationTargetException
            || thrown instanceof ExceptionInInitializerError;
        Throwable cause = wrapped ? thrown.getCause() : thrown;
        if (cause instanceof GVdie.Halt) {
            return cause.getMessage();
        }
        String where = "";
        for (StackTraceElement frame : cause.getStackTrace()) {
            if (where.isEmpty() && frame.getClassName().equals(className)) {
                where = " at line " + frame.getLineNumber();
            }
        }
        if (cause instanceof java.awt.HeadlessException) {
            return "it opened a dialog or a window" + where;
        }
        if (cause instanceof NoSuchElementException) {
            return "it asked for input" + where;
        }
        boolean varies = cause instanceof VirtualMachineError; // where memory runs out is chance
        return "it threw " + cause.getClass().getSimpleName() + (varies ? "" : where);
    }

    private static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 + letter).substring(1));
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }
}
