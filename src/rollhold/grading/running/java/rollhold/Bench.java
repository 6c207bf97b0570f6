package rollhold;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** The scripted faces and the printed output of the call in progress. */
final class Bench {
    /** Each die that has been rolled in this call. */
    static final List<Die> ROLLED = new ArrayList<>();

    private static final int MAX_PRINTED = 200_000;
    private static boolean needsStream = true;
    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream() {
        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (size() + length > MAX_PRINTED) {
                needsStream = true; // the old one is left halfway through a write
                throw new Fault("flood");
            }
            super.write(bytes, start, length);
        }
    };
    private static String faces = "";
    private static int lastRoll; // how much had been printed by then

    /** The first fault that the call went on from, or null. */
    static Fault slip;

    private Bench() {}

    /** Gets ready for the next call, which may roll these faces. */
    static void begin(String script) {
        faces = script.equals("-") ? "" : script;
        lastRoll = 0;
        slip = null;
        ROLLED.clear();
        if (needsStream) {
            System.setOut(new PrintStream(PRINTED, true, UTF_8));
            needsStream = false;
        }
        PRINTED.reset();
    }

    static void goOnFrom(Fault fault) {
        slip = slip == null ? fault : slip;
    }

    /** Whether the call may roll again. If it has rolled all its faces, that is its slip. */
    static boolean hasFacesLeft() {
        if (!ROLLED.isEmpty() && ROLLED.size() == faces.length()) {
            goOnFrom(new Fault("too many dice"));
            return false;
        }
        return true;
    }

    static int nextFace(Die die) {
        if (ROLLED.size() == faces.length()) {
            throw new Fault("too many dice");
        }
        lastRoll = PRINTED.size();
        ROLLED.add(die);
        return faces.charAt(ROLLED.size() - 1) - '0';
    }

    /** Returns what was printed before and after the last roll, as members of a JSON object. */
    static String printed() {
        byte[] all = PRINTED.toByteArray();
        String ending = new String(all, lastRoll, all.length - lastRoll, UTF_8);
        return "\"printed\":" + Json.quote(new String(all, 0, lastRoll, UTF_8))
            + ",\"ending\":" + Json.quote(ending);
    }
}
