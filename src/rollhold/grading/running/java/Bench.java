import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.HeadlessException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;

/** The scripted faces and the printed output of the call in progress. */
final class Bench {
    /** The number of each die that has been rolled in this call. */
    static final List<Integer> ROLLED = new ArrayList<>();

    /** An error that the call went on from, or "" if there has been none. */
    static String slip = "";

    private static final String TOO_MANY_DICE = "it rolled more dice than it should";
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
    private static String faces = "";
    private static int lastRoll; // how much had been printed by then

    private Bench() {}

    /** Gets ready for the next call, which may roll these faces. */
    static void begin(String script) {
        faces = script.replace("-", "");
        lastRoll = 0;
        slip = "";
        ROLLED.clear();
        if (needsStream) {
            System.setOut(new PrintStream(PRINTED, true, UTF_8));
            needsStream = false;
        }
        PRINTED.reset();
    }

    /** Whether the call may roll again. If it has rolled all its faces, that is its slip. */
    static boolean hasFacesLeft() {
        if (!ROLLED.isEmpty() && ROLLED.size() == faces.length()) {
            slip = TOO_MANY_DICE;
        }
        return slip.isEmpty();
    }

    static int nextFace(int die) {
        if (ROLLED.size() == faces.length()) {
            throw new GVdie.Halt(TOO_MANY_DICE);
        }
        lastRoll = PRINTED.size();
        ROLLED.add(die);
        return faces.charAt(ROLLED.size() - 1) - '0';
    }

    /** Returns what was printed and rolled, as members of a JSON object. */
    static String report() {
        byte[] all = PRINTED.toByteArray();
        String ending = new String(all, lastRoll, all.length - lastRoll, UTF_8);
        return "\"printed\":" + Json.quote(new String(all, 0, lastRoll, UTF_8))
            + ",\"ending\":" + Json.quote(ending) + ",\"rolled\":" + ROLLED;
    }

    /** Says in words why a call failed. */
    static String explain(Throwable thrown) {
        Throwable cause = causeOf(thrown);
        if (cause instanceof GVdie.Halt) {
            return cause.getMessage();
        }
        String where = "";
        for (StackTraceElement frame : cause.getStackTrace()) {
            if (where.isEmpty() && StudentLoader.NAME.equals(frame.getClassLoaderName())) {
                where = " at line " + frame.getLineNumber() + " of " + frame.getFileName();
            }
        }
        if (cause instanceof HeadlessException) {
            return "it opened a dialog or a window" + where;
        }
        if (cause instanceof NoSuchElementException) {
            return "it asked for input" + where;
        }
        boolean varies = cause instanceof VirtualMachineError; // where memory runs out is chance
        return "it threw " + cause.getClass().getSimpleName() + (varies ? "" : where);
    }

    /** Whether a window failed by using a part of Swing that we do not imitate. */
    static boolean needsScreen(Throwable thrown) {
        Throwable cause = causeOf(thrown);
        return cause instanceof HeadlessException || cause instanceof LinkageError;
    }

    private static Throwable causeOf(Throwable thrown) {
        boolean wrapped = thrown instanceof InvocationTargetException
            || thrown instanceof ExceptionInInitializerError;
        return wrapped ? causeOf(thrown.getCause()) : thrown;
    }
}
