package rollhold;

import java.util.ArrayList;
import java.util.List;

/** A die whose faces are scripted. */
@SuppressWarnings({"serial", "this-escape"})
public class Die extends Picture {
    /** Every die so far in this game. */
    static final List<Die> MADE = new ArrayList<>();

    final int number = MADE.size();
    int value = 3;
    boolean held;
    boolean frozen;
    boolean blank;

    protected Die() {
        MADE.add(this);
    }

    /** Makes a GVdie. Code in a package cannot name a class that is outside any. */
    static Die make() throws ReflectiveOperationException {
        return (Die) Class.forName("GVdie").getConstructor().newInstance();
    }

    public void roll() {
        value = Bench.nextFace(this);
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

    /** The Sevens handout's slip for setFrozen. */
    public void setFreeze(boolean isFrozen) {
        frozen = isFrozen;
    }
}
