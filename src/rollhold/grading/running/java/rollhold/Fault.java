package rollhold;

import java.awt.HeadlessException;
import java.lang.reflect.InvocationTargetException;
import java.util.NoSuchElementException;

/**
 * Why a call did not end normally. faults.py lists the kinds. It is an Error, so that a student's
 * catch of Exception lets it through.
 */
@SuppressWarnings("serial")
final class Fault extends Error {
    private final String kind;
    private final String what;
    private final String where;

    Fault(String kind) {
        this(kind, "", "");
    }

    private Fault(String kind, String what, String where) {
        this.kind = kind;
        this.what = what;
        this.where = where;
    }

    /** Returns the fault that something thrown amounts to. */
    static Fault of(Throwable thrown) {
        if (thrown instanceof Fault) {
            return (Fault) thrown;
        }
        if (thrown instanceof InvocationTargetException
                || thrown instanceof ExceptionInInitializerError) {
            return of(thrown.getCause());
        }
        String kind = "threw";
        if (thrown instanceof HeadlessException) {
            kind = "dialog";
        } else if (thrown instanceof LinkageError) {
            kind = "missing part";
        } else if (thrown instanceof NoSuchElementException) {
            kind = "input";
        }
        boolean varies = thrown instanceof VirtualMachineError; // where memory runs out is chance
        return new Fault(kind, thrown.getClass().getSimpleName(), varies ? "" : placeOf(thrown));
    }

    private static String placeOf(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (StudentLoader.NAME.equals(frame.getClassLoaderName())) {
                return "line " + frame.getLineNumber() + " of " + frame.getFileName();
            }
        }
        return "";
    }

    /** Whether the call would never have ended, so that the rest of its game is not played. */
    boolean isEndless() {
        return kind.equals("flood") || kind.equals("circles");
    }

    String toJson() {
        return "[" + Json.quote(kind) + "," + Json.quote(what) + "," + Json.quote(where) + "]";
    }
}
