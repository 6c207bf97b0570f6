package rollhold;

import java.awt.Component;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The fields of a student's game at one moment. Each has a path, such as "scores.0". */
final class Fields {
    private static final int MAX_DEPTH = 3;
    private static final int MAX_FIELDS = 200;
    private static final Map<Class<?>, List<Field>> FIELDS_OF = new HashMap<>();

    /** One field of an object, or one element of an array or a list. */
    private static final class Slot {
        final Object owner;
        final Object key; // a Field, or an index
        final Class<?> type;
        final Object value;

        Slot(Object owner, Object key, Class<?> type, Object value) {
            this.owner = owner;
            this.key = key;
            this.type = type;
            this.value = value;
        }

        @SuppressWarnings("unchecked")
        void set(Object to) throws ReflectiveOperationException {
            if (key instanceof Field) {
                ((Field) key).set(owner, to);
            } else if (owner instanceof List) {
                ((List<Object>) owner).set((Integer) key, to);
            } else {
                Array.set(owner, (Integer) key, to);
            }
        }

        boolean isForDice() {
            return Die.class.isAssignableFrom(type.isArray() ? type.getComponentType() : type);
        }
    }

    private final Map<String, Slot> slots = new LinkedHashMap<>();

    Fields(Object game) {
        if (game != null) {
            addFieldsOf(game, "", 1);
        }
    }

    /** Returns each different die in these fields, or in all the fields if there are no paths. */
    List<Die> dice(List<String> paths) {
        List<Die> dice = new ArrayList<>();
        for (Slot slot : chosen(paths).values()) {
            if (slot.value instanceof Die && !dice.contains(slot.value)) {
                dice.add((Die) slot.value);
            }
        }
        return dice;
    }

    /** Returns these fields, or all of them, as a JSON object. */
    String report(List<String> paths, List<Die> dice) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (Map.Entry<String, Slot> entry : chosen(paths).entrySet()) {
            String value = write(entry.getValue(), dice);
            if (!value.isEmpty()) {
                json.add(Json.quote(entry.getKey()) + ":" + value);
            }
        }
        return json.toString();
    }

    /** Gives a field a value. A word stands for a constant, if the field is an enum. */
    void set(String path, Object value) throws ReflectiveOperationException {
        Slot slot = slots.get(path);
        if (slot != null && slot.type.isEnum()) {
            Field constant = slot.type.getDeclaredField((String) value);
            constant.setAccessible(true);
            slot.set(constant.get(null));
        } else if (slot != null) {
            slot.set(value);
        }
    }

    /** Gives the game the dice that its constructor failed to make. */
    void supplyDice(int count) throws ReflectiveOperationException {
        for (Slot slot : slots.values()) {
            if (slot.isForDice() && slot.type.isArray()) {
                Die[] had = slot.value == null ? new Die[0] : (Die[]) slot.value;
                Die[] all = (Die[]) Array.newInstance(slot.type.getComponentType(), count);
                for (int at = 0; at < count; at++) {
                    all[at] = at < had.length && had[at] != null ? had[at] : Die.make();
                }
                slot.set(all);
            } else if (slot.isForDice() && slot.value == null && slot.key instanceof Field) {
                slot.set(Die.make());
            }
        }
    }

    private Map<String, Slot> chosen(List<String> paths) {
        Map<String, Slot> chosen = new LinkedHashMap<>();
        for (String path : paths) {
            if (slots.containsKey(path)) {
                chosen.put(path, slots.get(path));
            }
        }
        return paths.isEmpty() ? slots : chosen;
    }

    /** Writes one value as JSON. It is "" for an object that holds no state of its own. */
    private static String write(Slot slot, List<Die> dice) {
        Object value = slot.value;
        if (value instanceof Integer || value instanceof Boolean || value instanceof Die
                || value == null && slot.isForDice()) {
            return Json.value(value, dice);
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
        for (Field field : fieldsOf(owner.getClass())) {
            try {
                Slot slot = new Slot(owner, field, field.getType(), field.get(owner));
                add(prefix.concat(field.getName()), slot, depth);
            } catch (IllegalAccessException | LinkageError unreadable) {
                // A class whose static fields could not be set up has none to read.
            }
        }
    }

    /** Returns the fields that a student has given a class, apart from plain constants. */
    private static List<Field> fieldsOf(Class<?> type) {
        if (!FIELDS_OF.containsKey(type)) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> at = type; StudentLoader.isStudents(at); at = at.getSuperclass()) {
                for (Field field : at.getDeclaredFields()) {
                    if (!field.isSynthetic() && !StudentLoader.isConstant(field)) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            }
            FIELDS_OF.put(type, fields);
        }
        return FIELDS_OF.get(type);
    }

    /** Adds one slot, and then whatever lies inside its value. */
    private void add(String path, Slot slot, int depth) {
        if (slots.size() >= MAX_FIELDS) {
            return;
        }
        slots.put(path, slot);
        Object value = slot.value;
        if (value == null || depth == MAX_DEPTH) {
            return;
        }
        if (value.getClass().isArray()) {
            Class<?> each = value.getClass().getComponentType();
            for (int at = 0; at < Math.min(Array.getLength(value), MAX_FIELDS); at++) {
                add(path + "." + at, new Slot(value, at, each, Array.get(value, at)), depth + 1);
            }
        } else if (value instanceof List) {
            List<?> list = (List<?>) value;
            for (int at = 0; at < Math.min(list.size(), MAX_FIELDS); at++) {
                add(path + "." + at, new Slot(value, at, Object.class, list.get(at)), depth + 1);
            }
        } else if (StudentLoader.isStudents(value.getClass())
                && !(value instanceof Component || value instanceof Enum)) {
            addFieldsOf(value, path + ".", depth + 1);
        }
    }
}
