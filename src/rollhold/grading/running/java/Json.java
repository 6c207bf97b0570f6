/** Writes the few kinds of JSON that the host sends. The JDK has no library for it. */
final class Json {
    private Json() {}

    /** Writes what a method returned. A die is a list of its number, and other objects are words. */
    static String value(Object value) {
        if (value instanceof GVdie) {
            return "[" + ((GVdie) value).number + "]";
        }
        boolean isPlain = value instanceof Integer || value instanceof Long
            || value instanceof Boolean || value == null;
        return isPlain ? String.valueOf(value) : quote("a " + value.getClass().getSimpleName());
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
