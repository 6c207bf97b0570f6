package rollhold;

import java.util.List;

/** Writes the few kinds of JSON that the host sends. The JDK has no library for it. */
final class Json {
    private Json() {}

    /** Writes a value. A die is a list of its place, and other objects are words. */
    static String value(Object value, List<Die> dice) {
        if (value instanceof Die) {
            return "[" + place((Die) value, dice) + "]";
        }
        boolean isPlain = value instanceof Integer || value instanceof Long
            || value instanceof Boolean || value == null;
        return isPlain ? String.valueOf(value) : quote("a " + value.getClass().getSimpleName());
    }

    /** Returns a die's place among the game's dice. Any other die has a place below 0. */
    static int place(Die die, List<Die> dice) {
        return dice.contains(die) ? dice.indexOf(die) : -1 - die.number;
    }

    static String quote(String text) {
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
