import java.util.ArrayList;
import java.util.List;
import javax.swing.JComponent;

/** The die that a student's class gets in place of the course's. Its faces are scripted. */
@SuppressWarnings("serial")
public final class GVdie extends JComponent {
    /** Ends a call. It is an Error, so that a student's catch of Exception lets it through. */
    static final class Halt extends Error {
        Halt(String why) {
            super(why);
        }
    }

    static final List<GVdie> MADE = new ArrayList<>();

    final int number = MADE.size();
    int value = 3;
    boolean held;
    boolean frozen;
    boolean blank;

    public GVdie() {
        MADE.add(this);
    }

    public GVdie(int size) {
        this();
    }

    public void roll() {
        value = Bench.nextFace(number);
        blank = false;
    }

    public int getValue() {
        return value;
    }

    public void setBlank() {
        blank = true;
    }

    public boolean isBlank() {
        return blank;
    }

    public boolean isHeld() {
        return held;
    }

    public void setHeld(boolean isHeld) {
        held = isHeld;
    }

    public boolean isFrozen() {
        return frozen;
    }

    public void setFrozen(boolean isFrozen) {
        frozen = isFrozen;
    }

    // A student's own main method may script the dice. It is never run here, but it must compile.

    public static void script(int... faces) {}

    public static void stopScript() {}

    public static List<GVdie> getRolled() {
        return List.of();
    }

    /** The Sevens handout's slip for setFrozen. */
    public void setFreeze(boolean isFrozen) {
        frozen = isFrozen;
    }
}
