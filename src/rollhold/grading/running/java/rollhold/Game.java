package rollhold;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A student's class, and the one game of it that is being played. */
final class Game {
    final String className;

    /** The game itself, from the moment that its constructor starts. */
    Object object;

    /** The fields that hold its dice, if Rollhold knows them. */
    List<String> diePaths = List.of();

    private final int target;
    private final int diceCount;
    private final Map<String, Method> methods = new HashMap<>();
    private StudentLoader loader;
    private Class<?> type;

    Game(String className, int target, int diceCount) {
        this.className = className;
        this.target = target;
        this.diceCount = diceCount;
    }

    /** Loads the student's class. It is loaded afresh if static fields could hold an old game. */
    StudentLoader load(boolean withWindow) throws ClassNotFoundException {
        if (loader == null || loader.hasFakeSwing != withWindow || loader.hasStaticState()) {
            loader = new StudentLoader(withWindow);
            type = loader.loadClass(className);
            methods.clear();
            for (Class<?> at = type; StudentLoader.isStudents(at); at = at.getSuperclass()) {
                for (Method method : at.getDeclaredMethods()) {
                    method.setAccessible(true);
                    String key = method.getName() + "/" + method.getParameterCount();
                    methods.putIfAbsent(key, method);
                }
            }
        }
        return loader;
    }

    /** Returns the class's methods and its constructor's parameters, as a JSON object. */
    String describe() throws ClassNotFoundException {
        load(false);
        List<String> found = new ArrayList<>();
        for (Method method : methods.values()) {
            int parameters = method.getParameterCount();
            boolean givesDie = Die.class.isAssignableFrom(method.getReturnType());
            if (parameters == 0 || parameters == 1 && givesDie) {
                boolean isPrivate = Modifier.isPrivate(method.getModifiers());
                found.add(Json.quote(method.getName()) + ":" + List.of(isPrivate, parameters));
            }
        }
        return "{\"methods\":{" + String.join(",", found) + "},\"parameters\":"
            + simplestConstructor(type).getParameterCount() + "}";
    }

    boolean isGame(Object made) {
        return type.isInstance(made);
    }

    void construct() throws ReflectiveOperationException {
        object = construct(type);
    }

    /** Makes an object. A constructor that should have had no parameters gets likely values. */
    Object construct(Class<?> kind) throws ReflectiveOperationException {
        Constructor<?> constructor = simplestConstructor(kind);
        constructor.setAccessible(true);
        List<Object> arguments = new ArrayList<>();
        for (Class<?> wanted : constructor.getParameterTypes()) {
            arguments.add(likelyValue(wanted));
        }
        return constructor.newInstance(arguments.toArray());
    }

    /** Calls a method, which is given as "name" or as "name:number". */
    Object call(String what) throws ReflectiveOperationException {
        String[] parts = what.split(":");
        return parts.length == 1
            ? methods.get(what + "/0").invoke(object)
            : methods.get(parts[0] + "/1").invoke(object, Integer.valueOf(parts[1]));
    }

    /** Returns the game's dice: those in its fields if there are enough, or else the latest. */
    List<Die> dice(Fields fields) {
        List<Die> dice = fields.dice(diePaths);
        dice = dice.size() < diceCount ? fields.dice(List.of()) : dice;
        dice = dice.size() < diceCount ? Die.MADE : dice;
        return new ArrayList<>(dice.subList(Math.max(0, dice.size() - diceCount), dice.size()));
    }

    /** Holds one more die for each of these faces, wherever that face lies. */
    void hold(String faces) {
        StringBuilder wanted = new StringBuilder(faces);
        for (Die die : dice(new Fields(object))) {
            int at = wanted.indexOf(String.valueOf(die.value));
            if (at >= 0 && !die.held) {
                wanted.deleteCharAt(at);
                die.held = true;
            }
        }
    }

    /** Makes changes such as "dice", "round=7" and "#0=6/true/false/false". See program.py. */
    void change(List<String> changes) throws ReflectiveOperationException {
        if (changes.contains("dice")) {
            new Fields(object).supplyDice(diceCount);
        }
        Fields fields = new Fields(object);
        List<Die> dice = dice(fields);
        for (String change : changes) {
            String[] parts = change.replace('=', '/').split("/");
            if (parts.length == 2) {
                fields.set(parts[0], read(parts[1], dice));
            } else if (parts.length > 2 && read(parts[0], dice) != null) {
                Die die = (Die) read(parts[0], dice);
                die.value = Integer.parseInt(parts[1]);
                die.held = Boolean.parseBoolean(parts[2]);
                die.frozen = Boolean.parseBoolean(parts[3]);
                die.blank = Boolean.parseBoolean(parts[4]);
            }
        }
    }

    /** Reads a value as Rollhold writes it: 7, true, 'word, #0 for a die, or - for none. */
    static Object read(String text, List<Die> dice) {
        if (text.startsWith("'")) {
            return text.substring(1);
        }
        if (text.startsWith("#")) {
            int place = Integer.parseInt(text.substring(1));
            return place < dice.size() ? dice.get(place) : null;
        }
        if (text.equals("true") || text.equals("false")) {
            return Boolean.valueOf(text);
        }
        return text.equals("-") ? null : Integer.valueOf(text);
    }

    private static Constructor<?> simplestConstructor(Class<?> kind) {
        Constructor<?> best = kind.getDeclaredConstructors()[0];
        for (Constructor<?> other : kind.getDeclaredConstructors()) {
            int more = other.getParameterCount() - best.getParameterCount();
            boolean isTie = more == 0 && !other.equals(best);
            if (more < 0 || isTie && other.toString().compareTo(best.toString()) < 0) {
                best = other;
            }
        }
        return best;
    }

    private Object likelyValue(Class<?> wanted) throws ReflectiveOperationException {
        if (wanted == String.class) {
            return "Player";
        }
        if (Die.class.isAssignableFrom(wanted)) {
            return Die.make();
        }
        if (wanted == int.class) {
            return target;
        }
        return Array.get(Array.newInstance(wanted, 1), 0); // the type's own zero: 0, false or null
    }
}
