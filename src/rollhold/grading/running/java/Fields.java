import java.awt.Component;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Reads and sets the fields of a student's game. Each has a path, such as "scores.0". */
final class Fields {
    private static final int MAX_DEPTH = 3;
    private static final int MAX_FIELDS = 200;

    /** Puts a value into one field, or one element of an array or a list. */
    private interface Setter {
        void set(Object value) throws ReflectiveOperationException;
    }

    private static final class Slot {
        Class<?> type;
        Object value;
        Setter setter;
    }

    private final Map<String, Slot> slots = new LinkedHashMap<>();

    private Fields(Object game) {
        if (game != null) {
            addFieldsOf(game, "", 1);
        }
    }

    /** Returns the game's fields as a JSON object. */
    static String report(Object game) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (Map.Entry<String, Slot> entry : new Fields(game).slots.entrySet()) {
            String value = write(entry.getValue());
            if (!value.isEmpty()) {
                json.add(Json.quote(entry.getKey()) + ":" + value);
            }
        }
        return json.toString();
    }

    /** Makes changes such as "round=7,#0=6/true/false/false,dice". program.py explains them. */
    static void change(Object game, String changes, int dice) {
        Map<String, Slot> slots = new Fields(game).slots;
        try {
            for (String change : changes.split(",")) {
                String[] parts = change.split("[=/]");
                if (change.equals("dice")) {
                    supplyDice(slots.values(), dice);
                } else if (change.startsWith("#")) {
                    GVdie die = (GVdie) read(parts[0]);
                    die.value = Integer.parseInt(parts[1]);
                    die.held = Boolean.parseBoolean(parts[2]);
                    die.frozen = Boolean.parseBoolean(parts[3]);
                    die.blank = Boolean.parseBoolean(parts[4]);
                } else if (slots.containsKey(parts[0])) {
                    Slot slot = slots.get(parts[0]);
                    slot.setter.set(asType(read(parts[1]), slot.type));
                }
            }
        } catch (ReflectiveOperationException refused) {
            throw new IllegalStateException(refused);
        }
    }

    /** Reads a value as Rollhold writes it: 7, true, 'word, #0 for a die, or - for none. */
    static Object read(String text) {
        if (text.startsWith("'")) {
            return text.substring(1);
        }
        if (text.startsWith("#")) {
            return GVdie.MADE.get(Integer.parseInt(text.substring(1)));
        }
        if (text.equals("true") || text.equals("false")) {
            return Boolean.valueOf(text);
        }
        return text.equals("-") ? null : Integer.valueOf(text);
    }

    private static Object asType(Object value, Class<?> type) throws ReflectiveOperationException {
        if (!type.isEnum()) {
            return value;
        }
        Field constant = type.getDeclaredField((String) value);
        constant.setAccessible(true);
        return constant.get(null);
    }

    /** Gives the game the dice that its constructor failed to make. */
    private static void supplyDice(Collection<Slot> slots, int dice)
            throws ReflectiveOperationException {
        for (Slot slot : slots) {
            if (slot.type == GVdie[].class) {
                GVdie[] had = slot.value == null ? new GVdie[0] : (GVdie[]) slot.value;
                GVdie[] all = Arrays.copyOf(had, dice);
                Arrays.setAll(all, at -> all[at] == null ? new GVdie() : all[at]);
                slot.setter.set(all);
            } else if (slot.type == GVdie.class && slot.value == null) {
                slot.setter.set(new GVdie());
            }
        }
    }

    /** Writes one value as JSON. It is "" for an object that holds no state of its own. */
    private static String write(Slot slot) {
        Object value = slot.value;
        if (value instanceof Integer || value instanceof Boolean || value instanceof GVdie) {
            return Json.value(value);
        }
        if (value == null && (slot.type == GVdie.class || slot.type == GVdie[].class)) {
            return "null";
        }
        if (value instanceof Enum || value instanceof String && ((String) value).matches("\\w*")) {
            return Json.quote(value instanceof Enum ? ((Enum<?>) value).name() : (String) value);
        }
        boolean isListed = value instanceof List && !((List<?>) value).isEmpty();
        boolean mayChange = value == null || value instanceof Comparable || value instanceof Map
            || value instanceof Collection && !isListed;
        return mayChange ? "\"?\"" : "";
    }

    private void addFieldsOf(Object owner, String prefix, int depth) {
        for (Class<?> at = owner.getClass(); isStudents(at); at = at.getSuperclass()) {
            for (Field field : at.getDeclaredFields()) {
                boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class;
                if (field.isSynthetic() || isPlain && Modifier.isFinal(field.getModifiers())) {
                    continue;
                }
                field.setAccessible(true);
                try {
                    Setter setter = value -> field.set(owner, value);
                    add(prefix + field.getName(), field.getType(), field.get(owner), setter, depth);
                } catch (IllegalAccessException | LinkageError unreadable) {
                    // A class whose static fields could not be set up has none to read.
                }
            }
        }
    }

    /** Adds one slot, and then whatever lies inside its value. */
    private void add(String path, Class<?> type, Object value, Setter setter, int depth) {
        if (slots.size() >= MAX_FIELDS) {
            return;
        }
        Slot slot = new Slot();
        slot.type = type;
        slot.value = value;
        slot.setter = setter;
        slots.put(path, slot);
        if (value == null || depth == MAX_DEPTH) {
            return;
        }
        if (value.getClass().isArray()) {
            Class<?> each = value.getClass().getComponentType();
            for (int at = 0; at < Math.min(Array.getLength(value), MAX_FIELDS); at++) {
                int index = at;
                Setter element = to -> Array.set(value, index, to);
                add(path + "." + at, each, Array.get(value, at), element, depth + 1);
            }
        } else if (value instanceof List) {
            @SuppressWarnings("unchecked")
            List<Object> list = (List<Object>) value;
            for (int at = 0; at < Math.min(list.size(), MAX_FIELDS); at++) {
                int index = at;
                add(path + "." + at, Object.class, list.get(at), to -> list.set(index, to), depth + 1);
            }
        } else if (!(value instanceof Component || value instanceof Enum)) {
            addFieldsOf(value, path + ".", depth + 1);
        }
    }

    private static boolean isStudents(Class<?> type) {
        return type.getClassLoader() instanceof StudentLoader;
    }
}
