package rollhold;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Compiler.Editor makes a student's code call these. */
public final class StandIns {
    /** A Random that also has ThreadLocalRandom's range of ints, which Java 11's own lacks. */
    @SuppressWarnings("serial")
    public static final class SeededRandom extends Random {
        public int nextInt(int origin, int bound) {
            return origin + nextInt(bound - origin);
        }
    }

    /** The host seeds this for each new game, so that every run gets the same numbers. */
    public static final SeededRandom RANDOM = new SeededRandom();

    static Object answer; // what the last method that was replaced should return

    private StandIns() {}

    /** Every object calls this as it is made. */
    public static void made(Object object) {
        Host.running.notice(object);
    }

    /** Every method calls this first. If Rollhold has done its work, it returns answer(). */
    public static boolean replaces(Object self, String method, int number) {
        try {
            return Host.running.standIn(self, method, number);
        } catch (IOException | ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** A window calls this before it makes an object. If we have made that, it takes answer(). */
    public static boolean makes(String className) {
        try {
            return Host.running.makeMended(className);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Turns an expression into a call, which Java also allows where a statement is wanted. */
    public static <T> T itself(T value) {
        return value;
    }

    /** Lets a window go on from a statement that has failed, so that the rest can be judged. */
    public static void forgive(RuntimeException thrown) {
        if (!Host.running.forgives) {
            throw thrown;
        }
        Bench.goOnFrom(Fault.of(thrown));
    }

    @SuppressWarnings("unchecked")
    public static <T> T answer() {
        return (T) answer;
    }

    /** Ends a loop that has used up all its dice, so that what follows it can still be judged. */
    public static boolean mayLoop() {
        return Bench.hasFacesLeft();
    }

    /** A pause for effect is no fault, and need not be waited for. */
    public static void sleep(Object... time) throws InterruptedException {}

    /** Ends just the one call. A window goes on, so that the rest of its click can be judged. */
    public static void exit(int status) {
        if (Host.running.screen == null) {
            throw new Fault("exit");
        }
        Bench.goOnFrom(new Fault("exit"));
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, RANDOM);
    }

    public static void shuffle(List<?> list, Random random) {
        Collections.shuffle(list, random);
    }
}
