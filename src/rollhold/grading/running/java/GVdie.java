import java.util.List;

/**
 * The die that a student's class gets in place of the course's. It is our only class outside a
 * package, so that no other can clash with one of the student's.
 */
@SuppressWarnings("serial")
public final class GVdie extends rollhold.Die {
    public GVdie() {}

    public GVdie(int size) {}

    // A student's own main method may script the dice. It is never run here, but it must compile.

    public static void script(int... faces) {}

    public static void stopScript() {}

    public static List<GVdie> getRolled() {
        return List.of();
    }
}
